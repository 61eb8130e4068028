polysum::shapes! {
    static A = { T = DRAWING };
    static B = { T = include_str!("t.txt") };
    static C = { T = ["###", STEM] };
}

fn main() {
    let _ = [&A, &B, &C];
}
