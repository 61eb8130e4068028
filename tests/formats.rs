//! The rules for reading grids, one example of each.

use crate::support::{json, refusal, succeed};

/// Asserts the size and the sum of all cells, through a shape that covers a 2×3 grid.
#[track_caller]
fn reads(args: &[&str], input: &str, expected: &str) {
    let found = json(&[args, &["--shape", "###/###"]].concat(), input);
    assert_eq!(
        format!("{}x{} {}", found["rows"], found["columns"], found["sum"]),
        expected,
        "{input:?}"
    );
}

#[track_caller]
fn refuses(args: &[&str], input: impl AsRef<[u8]>, words: &str) {
    let message = refusal(args, input);
    assert!(message.contains(words), "{message}");
}

#[test]
fn sizes_are_told_from_data() {
    for size in ["2 3\n", "2,3\n", "2,3,\n", "Sample 1\n\n2 3\n"] {
        reads(&[], &format!("{size}4,9,5\n8,6,7\n"), "2x3 39");
    }
    for title in ["Test 1 of 3", "Case 1 2", "Sample 1, 2"] {
        reads(&[], &format!("{title}\n2 3\n4 9 5\n8 6 7\n# the end\n"), "2x3 39");
    }
    refuses(&[], "1,2\n3,4\n", "(took line 1 as the size)");
    reads(&[], "3\n4 9 5\n8 6 7\n0 0 0\n", "3x3 39");
    reads(&[], "3 2\n4 9\n5 8\n6 7\n", "3x2 39");
    reads(&[], "4 9\n5 8\n6 7\n", "3x2 39");
    reads(&[], "x,y\n4,2\n6,8\n5,7\n", "3x2 32");
    reads(&[], "2,9,\n4,9,5\n8,6,7\n", "3x3 39");
    reads(&["--header", "none"], "3 2\n5 8\n6 7\n", "3x2 31");
    refuses(&[], "3 2\n5 8\n6 7\n", "--header none");
    refuses(&[], "2 3 4 9 5 8 6 7", "may start with a size");
    refuses(&["--header", "size"], "4 9 5\n8 6 7\n", "not a size");
}

#[test]
fn titles_labels_and_totals_are_dropped_with_a_note() {
    let sheet = "Yield, 2024;;;;\n;;;;\nplot;a;b;c;Total\nnorth;4;9;5;18\nsouth;8;6;7;21\nAll;12;15;12;39\n;;;;\n";
    reads(&[], sheet, "2x3 39");
    let notes = "\
note: skipped line 1 as a title: `Yield, 2024`
note: skipped 1 empty row above the data, from line 2
note: took line 3 as column labels: `plot;a;b;c;Total`
note: took the first column as row labels, from `north`
note: dropped the column `Total` as totals
note: dropped 1 row of totals
";
    assert_eq!(succeed(&[], sheet).1, notes);
    reads(&[], "a,b,c,Total\nkg,kg,kg,kg\n4,9,5,18\n8,6,7,21\n", "2x3 39");
    reads(&[], "a,b,c,Total\n,kg,,\n4,9,5,18\n8,6,7,21\n", "2x3 39");
    let found = json(&[], sheet);
    assert_eq!(found["row_labels"].to_string(), r#"["north","south","south","south"]"#);
    assert_eq!(found["column_labels"].to_string(), r#"["b","a","b","c"]"#);
    assert_eq!(
        succeed(&[], "#1 4 9 5\nb 8 6 7\nc 1 1 1\n").1.lines().last(),
        Some("note: took the first column as row labels, from `#1`")
    );
    assert_eq!(succeed(&[], "#1,1,1\n4,9,5\n8,6,7\n").1, "note: skipped line 1 as a comment\n");
}

#[test]
fn what_pandas_and_r_write_needs_no_flags() {
    for table in [
        ",0,1,2\n0,4,9,5\n1,8,6,7\n",
        ",0,1,2,All\n0,4,9,5,18\n1,8,6,7,21\nAll,12,15,12,39\n",
        "   0  1  2\n0  4  9  5\n1  8  6  7\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",4,9,5\n\"2\",8,6,7\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 4 9 5\n\"2\" 8 6 7\n",
        "\"V1\" \"V2\" \"V3\"\n\"70\" 4 9 5\n\"20\" 8 6 7\n",
        "     [,1] [,2] [,3]\n[1,]    4    9    5\n[2,]    8    6    7\n",
        "    0  1  2\n10  4  9  5\n30  8  6  7\n",
        "\"\",\"a\",\"b\",\"c\",\"Sum\"\n\"x\",4,9,5,18\n\"y\",8,6,7,21\n\"Sum\",12,15,12,39\n",
        ",10,20,40\na,4,9,5\nb,8,6,7\n",
        ",2019,2021,2022,Total\n10,4,9,5,18\n30,8,6,7,21\n",
        "\"two\nlines\",b,c\n4,9,5\n8,6,7\n",
    ] {
        reads(&[], table, "2x3 39");
    }
    assert_eq!(succeed(&["--shape", "#"], ",0\n0,-5\n1,-3\n").0, "-3\n");
    assert_eq!(succeed(&["--shape", "#"], ",0\n0,-5\n").0, "-5\n");
    assert_eq!(succeed(&["--shape", "#"], "\"a\",\"b\"\n\"1\",-5,-3\n").0, "-3\n");
}

#[test]
fn numbers_that_may_be_labels_are_a_question() {
    let years = "2019,2020,2021\n4,9,5\n8,6,7\n";
    refuses(
        &[],
        years,
        ":1: row 1 goes 2019, 2020, 2021, …, so it may not be data; pass --range A2 to leave out row 1, or --range A1 to sum every cell (or --header labels or --header none)",
    );
    reads(&["--header", "labels"], years, "2x3 39");
    for table in [
        "region,2000,2005,2010\nn,4,9,5\ns,8,6,7\n",
        ",2024,2023,2022\n10,4,9,5\n30,8,6,7\n",
        ",sum,sum,mean\n,20,21,20\nn,4,9,5\ns,8,6,7\n",
    ] {
        refuses(&[], table, "--header labels or --header none");
        reads(&["--header", "labels"], table, "2x3 39");
    }
    reads(
        &["--header", "labels"],
        "Sales,in tonnes,,\nsize,10,20,50\nn,4,9,5\ns,8,6,7\n",
        "2x3 39",
    );
    reads(&["--header", "labels"], "a,b,c\n4,9,5\n8,6,7\n", "2x3 39");
    reads(&[], "1900,1903,1907\n1900,1950,1900\n", "2x3 11460");
    reads(&["--header", "none"], years, "3x3 6078");
    for table in
        ["0,4,9,5\n1,8,6,7\n", "id,a,b,c\n1,4,9,5\n2,8,6,7\n", "#,a,b,c\n1,4,9,5\n2,8,6,7\n"]
    {
        refuses(&[], table, "--index yes or --index no");
        reads(&["--index", "yes"], table, "2x3 39");
        reads(&["--index", "no"], table, "2x4 39");
    }
    for table in [
        "a,b,c\n70,4,9,5\n20,8,6,7\n",
        "      a  b  c\n2019  4  9  5\n2020  8  6  7\n",
        "    a  b  c\n70  4  9  5\n20  8  6  7\n",
        "m     a  b  c\nyear\n2020  4  9  5\n2021  8  6  7\n",
        "$70,4,9,5\n$20,8,6,7\n",
        "7%;4;9;5\n(20);8;6;7\n",
    ] {
        refuses(&[], table, "--index yes or --index no");
        reads(&["--index", "yes"], table, "2x3 39");
    }
    reads(&[], "My own grid\n0 4 9 5\n0 8 6 7\n", "2x4 39");
    refuses(&["--header", "labels"], "4,9,5,8\n", "no cells follow this line");
    reads(&[], "0 1 2\n1 2 3\n", "2x3 9");
    reads(&[], "2,3\n0,1,2\n1,2,3\n", "2x3 9");
}

#[test]
fn a_range_says_where_the_data_is() {
    let report = "Rainfall\n\ngauge,1,2,3,year\nn,4,9,5,18\ns,8,6,7,21\nmean,6,7.5,6,19.5\n";
    reads(&["--range", "b4:d5"], report, "2x3 39");
    let best = json(&["--range", "C4:D5", "--shape", "#"], report);
    assert_eq!(best["cells"].to_string(), "[[0,0]]");
    refuses(&["--range", "B4:D9"], report, "reaches past the last line");
}

#[test]
fn decimal_marks_explain_themselves_or_are_a_question() {
    reads(&[], "1,5;0;0\n0;0;1.000\n", "2x3 1001.5");
    reads(&[], "1.234,5;0;0\n0;0;0\n", "2x3 1234.5");
    reads(&[], "1\u{202f}234,5;0;0\n0;0;-1e1\n", "2x3 1224.5");
    reads(&[], "\"1,234.5\",0,0\n0,0,\"1,000\"\n", "2x3 2234.5");
    reads(&[], "1.000\t0\t0\n0\t0\t+.5\n", "2x3 1.5");
    reads(&[], "1\u{2019}000;0;0\n2\u{2009}000;0;0\n", "2x3 3000");
    assert_eq!(succeed(&[], b"1\xa0000;0\n2\x92000;0\n").0, "3000\n");
    refuses(&[], "1,5 2,5 3,5\n1,5 2,5 3,5\n", "--decimal comma");
    refuses(&[], "100 200 300;\n400 500 600;\n", "column C holds such text as `300;`");
    refuses(&[], "5\n".repeat(3000) + "90,50\n", ":3001: `90,50` in column 1 may be two cells");
    reads(&[], "0,125;0;0\n0;0;0\n", "2x3 0.125");
    for (ambiguous, point, comma) in
        [("1,000\t5\t0\n0\t0\t0\n", 1005, 6), ("1.000;5;0\n0;0;0\n", 6, 1005)]
    {
        refuses(&[], ambiguous, "may have decimals or thousands; pass --decimal");
        reads(&["--decimal", "point"], ambiguous, &format!("2x3 {point}"));
        reads(&["--decimal", "comma"], ambiguous, &format!("2x3 {comma}"));
    }
    reads(&["--decimal", "comma"], "1,5 0 0\n0 0 2,5\n", "2x3 4");
    reads(&["--decimal", "comma"], "4,9,5\n8,6,7\n", "2x3 39");
}

#[test]
fn holes_are_never_covered() {
    for hole in ["", "NaN", "na", "N/A", "#N/A", "NULL", "None", "-99"] {
        reads(&["--nodata", "-99"], &format!("{hole},900,900\n4,9,5\n8,6,7\n"), "3x3 1827");
    }
    reads(&[], "900,900,900\n,,\n4,9,5\n8,6,7\n,,\n", "4x3 39");
    reads(&[], "900\t900\t900\n\t\t\n4\t9\t5\n8\t6\t7\n\t\n", "4x3 39");
    reads(&[], "p,a,b,c\nq,,,\nr,4,9,5\ns,8,6,7\n", "3x3 39");
    reads(&[], "a,b,c\n,,\n4,9,5\n8,6,7\n", "3x3 39");
    let holes = ",".repeat(70);
    reads(&[], &format!("{holes}4,9,5\n{holes}8,6,7\n"), "2x73 39");
    refuses(&[], "nan nan\nnan nan\n", "without covering a hole");
}

#[test]
fn mistakes_among_the_numbers_are_refused() {
    let refusals = [
        ("900 85z 3 40\n1 2 3 4\n1 2 3 4\n", ":1: `85z` in column 2 is not a number"),
        ("9oo 85 3 40\n1 2 3 4\n1 2 3 4\n", ":1: `9oo` in column 1 is not a number"),
        ("a,1,2,3\nb,1,2,3,4\nc,1,2,3,4\n", ":1: row 1 has 4 cells where those below have 5"),
        ("1,2,3,\n1,2,\n1,2,3,\n", ":2: this row has"),
        ("1,2,3\nSource: us\n1,2,3\n", ":2: `Source: us` stands between rows of numbers"),
        ("5 2 3\n1 -inf 3\n", ":2: `-inf` in column 2 is infinite"),
        ("5 2 3\n1 9223372036854775808 3\n", "is too large to sum exactly"),
        ("1,2,3\n4,5,7\nEU,2,3\n", ":3: `EU` in column 1 is not a number"),
        ("a,b,c,d\n-,-,90,90\n1,2,3,4\n5,6,7,8\n", ":2: `-` in column 1 is not a number"),
        ("90,<5,$5,90\n1,2,3,4\n5,6,7,8\n", ":1: row 1 stands apart"),
        ("10,20,rest\n4,5,7\n1,2,3\n", "row 1 has `rest` beside its numbers"),
        ("#NV;#NV;90\n1;2;3\n1;2;3\n", ":1: `#NV` in column 1 is not a number"),
        ("#¡DIV/0!;5;90\n1;2;3\n", ":1: `#¡DIV/0!` in column 1 is not a number"),
        ("#Н/Д;5;90\n1;2;3\n", ":1: `#Н/Д` in column 1 is not a number"),
        ("####,5,90\n1,2,3\n1,2,3\n", ":1: `####` in column 1 is not a number"),
        ("1m,2m\n1m,2m\n1m,2m\n", "there is no row of numbers"),
        ("1m,2m\n1m,2m\n1m,2m\n1m,2m\n5,5\n7,7\n", "is not a row of numbers"),
    ];
    for (input, words) in refusals {
        refuses(&[], input, words);
    }
    refuses(
        &[],
        format!("5 2 3\n1 {} 3\n", "0".repeat(5000)),
        "…` in column 2 is longer than 4096 bytes",
    );
    assert_eq!(
        refusal(&[], "a,b,c\n4,5,x\n1,2,3\n"),
        "<stdin>:2: `x` in column 3 is not a number; if it marks a missing cell, add --nodata x"
    );
    refuses(&[], "1 ".repeat(2_000_001), "a row of 2000001 cells is past the limit");
}

#[test]
fn lists_have_two_levels_and_are_whole() {
    reads(&[], "```python\n[(4, 9., 5), (8, '6', 7,),]\n```", "2x3 39");
    reads(&[], "// heights\n[[4, 9, 5], [8, 6, 7]]", "2x3 39");
    reads(&[], "{ // (top)\n  {4.0f, 9.f, 5}, // row [0]\n  {8, 6, 7} // {1}\n};", "2x3 39");
    reads(&[], "grid = np.array([  # rows [0, 1]\n[4, 9, 5],\n[8, 6, 7]])", "2x3 39");
    reads(&[], "int a[2][3] = {{4, 9, 5}, {8, 6, 7}};", "2x3 39");
    reads(&[], "size = [2, 3]\n4 9 5\n8 6 7\n", "2x3 39");
    refuses(&["--header", "labels"], "[[2020, 2021], [1, 1]]", "leave out --header labels");
    reads(&[], "[Sample]\n4 9 5\n8 6 7\n", "2x3 39");
    let refusals = [
        ("[1, 2, 3, 4]", "exactly two levels"),
        ("[[[1, 2], [3, 4]]]", "exactly two levels"),
        ("[[1, 2, 3],\n [4, 5]]", ":2: this row has 2 cells, but the first has 3"),
        ("[[1, 2, 3], [4, 5, 6]", "ends before its closing bracket"),
        ("[[1, 2], [3, 4]]\n[[5, 6]]", ":2: `[` follows the end of the list"),
        ("[[1,, 2], [3, 4]]", "a cell is missing"),
        ("[[1 2 ... 9]\n [1 2 ... 9]]", "`...` means that the array was abridged"),
        ("[[]]", "no cells"),
    ];
    for (input, words) in refusals {
        refuses(&[], input, words);
    }
}

#[test]
fn a_raster_gives_map_coordinates() {
    let cells = "-9999 1 1 1\n1 9 9 9\n";
    for corner in
        ["xllcorner 100\nyllcorner 50\ndx 10\ndy 2", "XLLCENTER 105\nYLLCENTER 51\ndy 2\ndx 10"]
    {
        let found = json(&["--shape", "###"], format!("nrows 2\nncols 4\n{corner}\n{cells}"));
        assert_eq!(found["coordinates"].to_string(), "[[115.0,51.0],[125.0,51.0],[135.0,51.0]]");
    }
    let shown = succeed(
        &["--show", "--min"],
        format!("ncols 4\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 2\n{cells}"),
    )
    .0;
    assert!(shown.starts_with("12\n") && shown.contains("Its centre is at x 5, y 2\n"), "{shown}");
    refuses(
        &[],
        format!("ncols 4\nnrows 3\n{cells}"),
        "the grid ends after 8 cells, but the header says 3×4",
    );
    refuses(&[], "ncols 3\nnrows 2\n1,125 0 0 0 0 0", "--decimal point or --decimal comma");
    reads(&[], "NODATA_value nan\nncols 3\nnrows 2\ncellsize 0,5\n1.125 0 0 0 0 0", "2x3 1.125");
    for comment in (65_500..65_540).step_by(3).chain([70_000]) {
        let raster = "ncols 3\nnrows 3\nNODATA_value 9999\n4 9 5\n8 6 7\n9999 1 1\n";
        reads(&[], &format!("{}\n{raster}", "#".repeat(comment)), "3x3 39");
    }
    reads(&[], "dx 4 9 5\ndy 8 6 7\n", "2x3 39");
    refuses(&[], format!("ncols 4\n{cells}"), ":2: the raster's header has no `nrows`");
    refuses(&[], format!("ncols 4\nnrows 2\nunits m\n{cells}"), ":3: `units` is neither");
}

#[test]
fn arrays_that_are_no_grid_are_refused() {
    let npy = |descr: &str, shape: &str, bytes: usize| {
        let header = format!("{{'descr': {descr}, 'fortran_order': False, 'shape': {shape}, }}\n");
        [
            &b"\x93NUMPY\x02\x00"[..],
            &(header.len() as u32).to_le_bytes(),
            header.as_bytes(),
            &vec![0xff; bytes],
        ]
        .concat()
    };
    assert_eq!(succeed(&[], npy("'<i2'", "(2, 2)", 8)).0, "-4\n");
    assert_eq!(succeed(&[], npy("'int16'", "(1, 2, 2, 1)", 8)).0, "-4\n");
    assert_eq!(succeed(&[], npy("'|B'", "(2, 2)", 4)).0, "1020\n");
    let refusals = [
        (npy("'<i2'", "(2, 1, 2, 2)", 16), "shape `(2, 1, 2, 2)`"),
        (npy("'<i2'", "(2, 2)", 7), "cut off after 3 cells of its 2×2"),
        (npy("'<i2'", "(2, 2)", 9), "more bytes follow"),
        (npy("'<i2'", "(4,)", 8), "has 1 dimension, but a grid has 2"),
        (npy("'<i2'", "(0, 2)", 0), "no cells"),
        (npy("'<u8'", "(2, 2)", 32), "cell [0, 0] is too large"),
        (npy("'<c8'", "(2, 2)", 32), "complex"),
        (npy("'|O'", "(2, 2)", 32), "objects"),
        (npy("[('a', '<i2')]", "(2, 2)", 8), "records"),
        (npy("'<U1'", "(2, 2)", 16), "type `<U1` is not a number"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "the limit is 60000"),
    ];
    for (input, words) in refusals {
        refuses(&[], input, words);
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let files: [(&[u8], _); 5] = [
        (b"PK\x03\x04", "export the sheet as CSV"),
        (b"\x1f\x8b\x08", "the gzip archive is cut off"),
        (b"EHFA_HEADER_TAG\0", "gdal_translate"),
        (b"\x89PNG\r\n", "a PNG image"),
        (b"1\0 \x002\0", "NUL bytes"),
    ];
    for (start, words) in files {
        refuses(&[], start, words);
    }
}

#[test]
fn every_way_of_searching_asks_about_the_doubtful_cells_that_it_covers() {
    let rows = format!("{}\n", ["4,9,5"; 12].join(",")).repeat(3);
    let input =
        format!("{}\n{rows}", ["400,450,520"; 12].join(",")) + &rows.replacen('9', "-999", 1);
    let large = ["#".repeat(33), "#".repeat(33)].join("/");
    for args in [&[][..], &["--top", "3"], &["--shape", &large], &["--threads", "3"]] {
        for (goal, said, unsaid) in
            [(&[][..], "--range A2", "--nodata"), (&["--min"], "--nodata -999", "--range")]
        {
            let question = refusal(&[args, goal].concat(), &input);
            assert!(question.contains(said) && !question.contains(unsaid), "{args:?}: {question}");
        }
    }
}

#[test]
fn nodata_may_be_repeated_with_numbers_and_text() {
    let marks = ["--nodata", "-", "--nodata", "99", "--nodata", "***", "--nodata", "50"];
    reads(&marks, "4,9,5,***\n8,6,7,50\n-,99,1,1\n", "3x4 39");
}
