//! Puts off Ctrl-C and its kin until the judge has ended its programs and removed its files.

use std::ffi::c_int;
use std::io;
use std::process::Command;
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

/// Starts to put off the signals, other than those that this process was told to ignore.
pub fn listen() -> Result<()> {
    static LISTENING: LazyLock<io::Result<()>> = LazyLock::new(|| {
        // A handler that does nothing replaces what was inherited. With SIGCHLD ignored, no child
        // can be waited for, and SIGXFSZ kills where a write should only fail.
        #[cfg(unix)]
        for signal in [consts::SIGCHLD, consts::SIGXFSZ] {
            flag::register(signal, Arc::default())?;
        }
        for signal in not_ignored() {
            flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
        }
        Ok(())
    });
    LISTENING.as_ref().copied().context("cannot listen for Ctrl-C")
}

/// The signals without those that were inherited as ignored, such as SIGHUP under `nohup`.
fn not_ignored() -> Vec<c_int> {
    // Safe Rust cannot ask. A shell can: it may not trap a signal that it inherits as ignored.
    let script = r#"for signal; do trap "echo $signal" "$signal"; kill "-$signal" $$; done; :"#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script, "sh"]).args(SIGNALS.iter().map(c_int::to_string));
    match cfg!(unix).then(|| shell.output()) {
        Some(Ok(trapped)) if trapped.status.success() => {
            String::from_utf8_lossy(&trapped.stdout).lines().flat_map(str::parse).collect()
        }
        _ => SIGNALS.to_vec(),
    }
}

/// Fails once a signal has come, so that the way out cleans up.
pub fn check() -> Result<()> {
    match RECEIVED.load(Ordering::Relaxed) {
        0 => Ok(()),
        _ => Err(Error::new("interrupted")),
    }
}

/// Dies of the signal that interrupted the work, if any, as a shell expects.
pub fn obey_signal() {
    if let signal @ 1.. = RECEIVED.load(Ordering::Relaxed) {
        // If this fails, the caller still has the error to report.
        _ = low_level::emulate_default_handler(signal as c_int);
    }
}
