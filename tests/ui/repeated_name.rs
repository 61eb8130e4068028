polysum::shapes! {
    static SET = { I = ["##"], I = ["###"] };
}

fn main() {
    let _ = SET.best(&[1; 16], 4);
}
