//! Answers the page's requests natively, one to a line, for comparison with WebAssembly.

use std::io;

fn main() -> io::Result<()> {
    let mut service = shogi_web::Service::default();
    for request in io::stdin().lines() {
        println!("{}", service.answer(&request?, |_| {}));
    }
    Ok(())
}
