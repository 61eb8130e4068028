polysum::shapes! {
    static SET = { I = [12] };
    static NEXT = all(1);
}

fn main() {
    let _ = [&SET, &NEXT];
}
