polysum::shapes! {
    static SET = { Bar = ["#################"] };
}

fn main() {
    let _ = SET.best(&[1; 16], 4);
}
