polysum::shapes! {
    static SET = {};
}

fn main() {
    let _ = SET.best(&[1; 16], 4);
}
