polysum::shapes! {
    static SET = { S = [".##", "##."], Z = ["##.", ".##"] };
}

fn main() {
    let _ = SET.best(&[1; 16], 4);
}
