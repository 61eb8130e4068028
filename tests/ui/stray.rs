polysum::shapes! {
    static SET = { T = ["###", ".x."] };
}

fn main() {
    let _ = SET.best(&[1; 16], 4);
}
