polysum::shapes! {
    static A = { ..A, T = "###/.#." };
    static B = { T = "###/.#.", ..polysum::TROMINOES };
    static C = { TETROMINOES, I = "###" };
    static D = fixed { ..polysum::TROMINOES };
    static E = all(3) { ..polysum::TROMINOES };
    static F = { ..Shapes::all(6) };
}

fn main() {
    let _ = [&A, &B, &C, &D, &E, &F];
}
