//! Puts off Ctrl-C and its kin until the judge has ended its programs and removed its files.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag, low_level};

use crate::error::{Context, Error, Result};

const SIGNALS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
    #[cfg(unix)]
    consts::SIGQUIT,
];

/// The last signal, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn listen() -> Result<()> {
    for &signal in SIGNALS {
        flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)
            .context("cannot listen for Ctrl-C")?;
    }
    Ok(())
}

/// Fails once a signal has come, so that the way out cleans up.
pub fn check() -> Result<()> {
    match RECEIVED.load(Ordering::Relaxed) {
        0 => Ok(()),
        _ => Err(Error::new("interrupted")),
    }
}

/// Dies of the signal that interrupted [`judge`](crate::judge), if any, as a shell expects.
pub fn obey_signal() {
    if let signal @ 1.. = RECEIVED.load(Ordering::Relaxed) {
        // If this fails, the caller still has the error to report.
        _ = low_level::emulate_default_handler(signal as c_int);
    }
}
