polysum::shapes! {
    static SET = fixed all(4);
}

fn main() {
    let _ = SET.best(&[1; 16], 4);
}
