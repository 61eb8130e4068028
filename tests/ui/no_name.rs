polysum::shapes! {
    static = { I = "##" };
}

fn main() {}
