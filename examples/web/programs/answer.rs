//! Answers the page's requests natively, one to a line, for comparison with WebAssembly.

use std::io;

fn main() -> io::Result<()> {
    let mut desk = shogi_web::Desk::default();
    for request in io::stdin().lines() {
        println!("{}", desk.answer(&request?, |_| {}));
    }
    Ok(())
}
