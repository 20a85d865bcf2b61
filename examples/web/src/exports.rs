//! The module's interface to JavaScript: a buffer for the request, and a callback for the reply.

#![allow(unsafe_code, reason = "naming an import or an export is unsafe; no pointer is followed")]

use std::cell::RefCell;
use std::time::Duration;

use shogi_engine::Control;

use crate::Service;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Milliseconds since a fixed moment.
    safe fn now() -> f64;
    /// Passes a reply or a progress report to the page, which copies the text before returning.
    safe fn receive(text: *const u8, length: usize);
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SERVICE: RefCell<Service> = RefCell::new(Service {
        control: Control::new().with_clock(|| Duration::from_secs_f64(now() / 1000.0)),
        ..Service::default()
    });
}

/// Makes room for a request of `length` bytes, and returns where the page is to write it.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(|request| request.as_mut_ptr())
}

/// Answers the request through [`receive`].
#[unsafe(no_mangle)]
extern "C" fn answer() {
    let send = |text: &str| receive(text.as_ptr(), text.len());
    let request = REQUEST.take();
    send(
        &SERVICE
            .with_borrow_mut(|service| service.answer(&String::from_utf8_lossy(&request), send)),
    );
}
