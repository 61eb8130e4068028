polysum::shapes! {
    static A = { ..crate::A, T = "###/.#." };
}

fn main() {
    let _ = &A;
}
