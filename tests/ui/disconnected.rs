polysum::shapes! {
    static SET = { Apart = ["##..", "..##"] };
}

fn main() {
    let _ = SET.best(&[1; 16], 4);
}
