//! Building and running a source file in each language, and what the judge learns from the source.

use super::*;
use crate::support::{PYTHON, has, wine_lacks};

/// Judges a file on [`TINY`], and checks that no other file is left, here or in `TMPDIR`.
fn with_source<T>(name: &str, text: impl AsRef<[u8]>, check: impl FnOnce(Command) -> T) -> T {
    let (folder, temporary) = (tempdir().unwrap(), tempdir().unwrap());
    fs::write(folder.path().join(name), text).unwrap();
    let command = polysum(&["judge", "--json", name]).args(TINY).current_dir(&folder);
    let result = check(command.envs(["TMPDIR", "TMP"].map(|name| (name, temporary.path()))));
    assert_eq!([count_files(folder.path()), count_files(temporary.path())], [1, 0]);
    result
}

#[track_caller]
fn assert_verdict(name: &str, source: &str, expected: &str, words: &str) {
    assert_diagnosed(&with_source(name, source, |command| verdict(command, expected)), words);
}

/// The source is accepted, and a broken one shows the compiler's errors under its own name.
fn assert_builds(name: &str, source: impl AsRef<[u8]>) {
    with_source(name, &source, |command| verdict(command, "accepted"));
    let message = with_source(name, [source.as_ref(), b"\nunfinished ("].concat(), error_of);
    let (_, errors) = message.split_once("cannot compile it").expect(&message);
    assert!(errors.contains(name) && !errors.contains("polysum-"), "{message}");
}

#[test]
fn rust_is_compiled() {
    if !wine_lacks("a Rust compiler") {
        assert_builds("14500 v2.rs", "fn main() { println!(\"4\") }");
    }
}

#[test]
fn korean_names_of_a_source_its_folder_and_the_temporary_folder_do_no_harm() {
    let outer = tempdir().unwrap();
    let folder = outer.path().join("홍 길동");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("four.h"), "#define FOUR \"4\"").unwrap();
    let java = "class A { public static void main(String[] a) { System.out.print(4); } }";
    for (tool, name, source) in [
        ("gcc", "풀이.c", "#include <stdio.h>\n#include \"four.h\"\nint main() { puts(FOUR); }"),
        ("javac", "풀이.java", java),
        ("node", "풀이.js", "console.log(4)"),
        (PYTHON, "풀이.py", "print(4)"),
    ] {
        fs::write(folder.join(name), source).unwrap();
        let command = polysum(&["judge", "--json"]).args(TINY).arg(folder.join(name));
        if has(tool) {
            verdict(command.envs(["TMPDIR", "TMP"].map(|name| (name, &folder))), "accepted");
        }
    }
}

#[test]
fn a_crash_in_c_is_named() {
    let source = "int main() { return *(volatile int *)8; }";
    if has("gcc") {
        let name = if cfg!(windows) { "(access violation)" } else { "(SIGSEGV)" };
        assert_verdict("a.c", source, "runtime-error", name);
    }
}

#[test]
fn c_has_the_judges_macros_and_a_large_stack() {
    let source = "#include <stdio.h>\n#if defined BOJ && defined ONLINE_JUDGE\n\
                  int main() { volatile char a[40 << 20]; a[0] = 4;\n\
                  printf(\"%d\", a[0]); }\n#endif";
    if has("gcc") {
        assert_builds("a.c", source);
    }
}

#[test]
fn cpp_is_compiled_up_to_cpp20() {
    let source = "#include <cstdio>\nconsteval int f() { return 4; }\n\
                  int main() { std::printf(\"%d\", f()); }";
    if !wine_lacks("a g++ that knows C++20") && has("g++") {
        assert_builds("a.cpp", source);
    }
}

/// Under Wine, `g++` is too old for the second build.
#[test]
fn an_error_in_cpp_is_about_the_code() {
    if has("g++") {
        assert_builds("a.cpp", "#include <cstdio>\nint main() { std::puts(\"4\"); }");
    }
}

#[cfg(unix)]
#[test]
fn clang_gets_the_header_that_only_gcc_has_and_gives_its_warnings() {
    use std::os::unix::fs::PermissionsExt;

    use crate::support::{in_ci, say_skipped};

    let probe = "-stdlib=libc++ -fsyntax-only -include version -x c++ /dev/null".split(' ');
    if !Command::new("clang++").args(probe).output().is_ok_and(|run| run.status.success()) {
        assert!(!in_ci(), "CI needs clang++ and libc++");
        return say_skipped("needs clang++ and libc++");
    }
    // On a Mac, `g++` is Clang with libc++.
    let tools = tempdir().unwrap();
    let compiler = tools.path().join("g++");
    fs::write(&compiler, "#!/bin/sh\nexec clang++ -stdlib=libc++ \"$@\"").unwrap();
    fs::set_permissions(&compiler, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", tools.path().display(), env::var("PATH").unwrap());
    let judged = |main: &str, expected| {
        let source = format!("#include <bits/stdc++.h>\nusing namespace std;\n{main}");
        with_source("a.cpp", source, |command| verdict(command.env("PATH", &path), expected))
    };
    judged("int main() { cout << ssize(vector<int>(_LIBCPP_VERSION ? 4 : 0)); }", "accepted");
    let found = judged("int main() { int n = 0; n == 4; cout << n; }", "wrong-answer");
    assert_diagnosed(&found, "The compiler warns of line 3");
}

#[test]
fn java_may_have_any_class_and_package() {
    let source = "\u{feff}package a.b; // public class Main 풀이\n\
                  public class Other {\n\
                  public static void main(String[] a) { System.out.print(4); } }";
    if has("javac") {
        assert_builds("14500.java", source);
    }
}

#[test]
fn javascript_may_spread_a_whole_grid() {
    if has("node") {
        assert_builds("a.js", "console.log(Math.max(...Array(250000).fill(4)))");
    }
}

#[test]
fn javascript_is_stopped_before_its_real_stack_ends() {
    if has("node") {
        assert_verdict("a.js", "const f = () => f() + 1; f()", "runtime-error", "went too deep");
    }
}

#[test]
fn javascript_that_asks_for_linux_reads_standard_input_on_any_system() {
    let source = "const file = process.platform === 'linux' ? '/dev/stdin' : 'input.txt';\n\
                  console.log(2 * require('fs').readFileSync(file, 'utf8')[0])";
    if has("node") {
        let folder = tempdir().unwrap();
        let mac = folder.path().join("mac.cjs");
        fs::write(&mac, "Object.defineProperty(process, 'platform', { value: 'darwin' })").unwrap();
        let options = format!("--require {}", json!(mac));
        with_source("a.js", source, |run| verdict(run.env("NODE_OPTIONS", options), "accepted"));
    }
}

#[test]
fn python_that_is_slow_on_a_large_grid_is_pointed_to_pypy() {
    if has(PYTHON) {
        let command = polysum(&["judge", "--json", "--time-limit", "0.1", "--values", "1..1"]);
        let source = "import time; time.sleep(1.4); print(4)";
        let folder = tempdir().unwrap();
        let case = folder.path().join("wide.in");
        fs::write(&case, format!("4 40\n{}", ("1 ".repeat(40) + "\n").repeat(4))).unwrap();
        let command = command.arg("--case").arg(case).args(["--", PYTHON, "-c", source]);
        assert_diagnosed(&verdict(command, "time-limit"), "try PyPy");
    }
}

#[test]
fn python_may_be_saved_as_cp949() {
    if has(PYTHON) {
        assert_builds("a.py", b"\xc7\xd5 = 4 # \xb4\xe4\nprint(\xc7\xd5)");
    }
}

#[test]
fn go_is_compiled() {
    if !wine_lacks("Go") && has("go version") {
        assert_builds("a_test.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(4) }");
    }
}

#[test]
fn kotlin_is_compiled() {
    if !wine_lacks("Kotlin") && has("kotlinc -version") {
        assert_builds("14500.kt", "package a.b\nfun main() = println(4)");
    }
}

#[test]
fn a_missing_compiler_is_named() {
    let empty = tempdir().unwrap();
    assert_refused(polysum(&["judge", FAULTY_SOURCE]).env("PATH", empty.path()), "it needs rustc");
}

#[test]
fn files_in_place_of_the_standard_streams_are_named() {
    let reads = "#include <stdio.h>\n\
                 int main() { int n = 0; freopen(\"input.txt\", \"r\", stdin);\n\
                 scanf(\"%d\", &n); printf(\"%d\", 2 * n); }";
    let writes =
        "#include <stdio.h>\nint main() { freopen(\"out.txt\", \"w\", stdout); puts(\"4\"); }";
    if has("gcc") {
        assert_verdict("a.c", reads, "wrong-answer", "opens the file input.txt");
        assert_verdict("a.c", writes, "wrong-answer", "wrote the file out.txt");
    }
}

#[test]
fn a_file_beside_the_source_is_named_without_the_temporary_folder() {
    if has("node") {
        let source = "require('fs').readFileSync(require('path').join(__dirname, 'input.txt'))";
        assert_verdict("a.js", source, "runtime-error", "It opens the file input.txt,");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "MinGW has no sanitizers, and a Mac's are untried")]
fn the_sanitizers_and_the_warnings_show_the_line() {
    let outside = "#include <stdio.h>\nint a[2], n;\nint main() { scanf(\"%d\", &n);\n\
                   printf(\"%d\", a[n]); }";
    let no_return = "#include <cstdlib>\nint f() {\n}\nint main() { f(); }";
    if has("g++") {
        let words =
            "line 4: index 2 out of bounds for type 'int [2]'.\n4 | printf(\"%d\", a[n]); }";
        assert_verdict("a.c", outside, "wrong-answer", words);
        let text = with_source("a.cpp", no_return, report);
        assert!(text.contains("warns of line 3: no return statement"), "{text}");
    }
}

#[test]
fn several_files_get_a_row_each_and_the_highest_status() {
    if !has(PYTHON) {
        return;
    }
    let folder = tempdir().unwrap();
    for (name, source) in [("a.py", "print("), ("b.py", "print(4)"), ("c.py", "print(5)")] {
        fs::write(folder.path().join(name), source).unwrap();
    }
    let judge = |args: &[&str]| {
        let output = polysum(&["judge"]).args(args).args(TINY).current_dir(&folder).output();
        output.map(|run| (run.status.code(), String::from_utf8(run.stdout).unwrap())).unwrap()
    };
    let (status, lines) = judge(&["--json", "a.py", "b.py"]);
    let rows = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let rows: Vec<_> = rows.map(|row| json!([row["file"], row["verdict"]])).collect();
    assert_eq!((status, json!(rows)), (Some(2), json!([["a.py", "error"], ["b.py", "accepted"]])));

    let (status, table) = judge(&["c.py", "b.py"]);
    assert_eq!(status, Some(1));
    snapbox::assert_data_eq!(
        table,
        "verdict       failed [..] time [..]memory  file\n\
         wrong answer  1 of 1 [..] s [..] MB  c.py\n\
         accepted      0 of 1 [..] s [..] MB  b.py\n"
    );
}
