polysum::shapes! {
    static SET = mirrored { I = ["##"] };
}

fn main() {
    let _ = SET.best(&[1; 16], 4);
}
