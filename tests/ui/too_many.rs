polysum::shapes! {
    static SET = all(7);
}

fn main() {
    let _ = SET.best(&[1; 16], 4);
}
