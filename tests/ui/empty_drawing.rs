polysum::shapes! {
    static SET = { T = ["...", "..."] };
}

fn main() {
    let _ = SET.best(&[1; 16], 4);
}
