polysum::shapes! {
    static A = all(3) { I = "###", L = "##/#.", Plus = ".#./###/.#." };
    static B = all(3) { I = "###", L = "##/#.", J = "##/.#" };
    static C = all(3) { I = "###" };
}

fn main() {
    let _ = [&A, &B, &C];
}
