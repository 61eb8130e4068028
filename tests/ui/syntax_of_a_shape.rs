polysum::shapes! {
    static A = { I: "##" };
    static B = { "##" };
    static C = { I = 12 };
    static D = { I = };
    static E = { I = "##" O = "##/##" };
    static F = { I = "##"; O = "##/##" };
    static G = { O = ["##" "##"] };
    static H = { O = "##", "##" };
    static I = { #[cfg(test)] I = "##" };
    static J = { I = "rect:2" };
}

fn main() {
    let _ = [&A, &B, &C, &D, &E, &F, &G, &H, &I, &J];
}
