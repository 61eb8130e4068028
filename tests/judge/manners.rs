//! Nothing outlives the judge, and it heeds how its parent has set up the signals.

use std::os::unix::process::ExitStatusExt;
use std::process::{self, Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::*;

#[track_caller]
fn assert_all_gone(pids: &Path) {
    assert!(count_files(pids) > 0);
    for entry in fs::read_dir(pids).unwrap() {
        let process = Path::new("/proc").join(entry.unwrap().file_name());
        assert!(!process.exists(), "{} is still there", process.display());
    }
}

/// Starts the judge through `env` with this option, and waits until its program hangs.
fn hanging(signals: &str, time_limit: &str, pids: &Path) -> Child {
    let mut command = process::Command::new("env");
    command.args([signals, POLYSUM, "judge", "--time-limit", time_limit, "--"]).arg(faulty());
    command.arg("escape-and-hang").env("PIDS", pids).stdout(Stdio::piped());
    let (child, started) = (command.spawn().unwrap(), Instant::now());
    while count_files(pids) < 2 && started.elapsed() < Duration::from_secs(20) {
        thread::sleep(Duration::from_millis(5));
    }
    child
}

fn send(signal: i32, child: &Child) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).assert().success();
}

#[test]
fn the_child_of_a_right_program_is_ended() {
    let pids = tempdir().unwrap();
    verdict(judge_tiny(&[], "escape").env("PIDS", pids.path()), "accepted");
    assert_all_gone(pids.path());
}

#[test]
fn a_signal_ends_the_program_and_then_the_judge() {
    for signal in [1, 2, 15] {
        let pids = tempdir().unwrap();
        let mut child = hanging("--default-signal", "30", pids.path());
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_all_gone(pids.path());
    }
}

#[test]
fn an_ignored_signal_stays_ignored_and_a_hang_is_told_its_time() {
    let pids = tempdir().unwrap();
    let child = hanging("--ignore-signal=HUP", "0.05", pids.path());
    send(1, &child);
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.code() == Some(1) && text.starts_with("time limit"), "{text}");
    let seconds = text.split("stopped after ").nth(1).and_then(|rest| rest.split(' ').next());
    assert!(seconds.unwrap().parse::<f64>().unwrap() >= 5.0, "{text}");
    assert_all_gone(pids.path());
}

#[test]
fn an_ignored_sigchld_does_no_harm() {
    let command = Command::new("env").args(["--ignore-signal=CHLD", POLYSUM, "judge", "--json"]);
    verdict(command.args(TINY).arg("--").arg(faulty()), "accepted");
}
