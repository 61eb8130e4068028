polysum::shapes! {
    static A: Shapes = { I = "##" };
    const B = { I = "##" };
    static mut C = { I = "##" };
    D = { I = "##" };
    static E { I = "##" };
    static F = one-sided { I = "##" };
    static G = "##";
    static H = { I = "##" }
    static I = { I = "##" },
    static J = all 4;
    static K = all(four);
    static L = all(3, 4);
    static M = all(1)
}

fn main() {
    let _ = [&A, &B, &C, &D, &E, &F, &G, &H, &I, &J, &K, &L, &M];
}
