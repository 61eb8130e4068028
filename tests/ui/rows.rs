polysum::shapes! {
    static A = { T = "###\n.#." };
    static B = { T = ["###/.#."] };
    static C = { T = "###/.#./" };
}

fn main() {
    let _ = [&A, &B, &C];
}
