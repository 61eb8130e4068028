//! `polysum cases`

use super::*;
use crate::support::{has, wine_lacks};

#[test]
fn cases_are_pairs_of_files_and_overwrite_nothing() {
    let folder = tempdir().unwrap();
    let export = || polysum(&["cases", ".", "--size", "4..5"]).current_dir(&folder);
    let text = report(export());
    assert_eq!(text, format!("Wrote {} cases to .\n", count_files(folder.path()) / 2));
    let [input, output] = ["in", "out"].map(|end| folder.path().join(format!("001-sample.{end}")));
    assert_eq!(report(polysum(&[]).arg(&input)), fs::read_to_string(&output).unwrap());

    fs::remove_file(&input).unwrap();
    fs::write(&output, "mine").unwrap();
    assert_refused(export(), "001-sample.out exists");
    assert!(!input.exists());
    assert_eq!(fs::read_to_string(output).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn an_export_that_fails_leaves_nothing_behind() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine"), "").unwrap();
    for target in [".", "new/cases"] {
        // Only the small cases fit in this size of file.
        let script = r#"ulimit -f 2; exec "$@""#;
        let shell = Command::new("sh").args(["-c", script, "sh", POLYSUM, "cases", target]);
        assert_refused(shell.current_dir(&folder), "cannot write it");
        assert_eq!(count_files(folder.path()), 1);
    }
}

#[test]
fn online_judge_tools_runs_the_cases() {
    if !wine_lacks("online-judge-tools") && has("oj") {
        let folder = tempdir().unwrap();
        polysum(&["cases", "."]).args(TINY).current_dir(&folder).assert().success();
        let oj = Command::new("oj").args(["test", "-d", ".", "-c", &format!("\"{POLYSUM}\"")]);
        oj.current_dir(&folder).assert().success();
    }
}
