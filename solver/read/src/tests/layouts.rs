//! One example of each rule that finds the data in text, and of each way to be refused.

use super::support::{GRID, Reading, cells, offers, read, refused, within};
use crate::{Header, HoleText, Settings, SheetRange};
use polysum_grid::{ErrorKind, Value};

#[test]
fn what_is_proved_not_to_be_data_is_dropped() {
    for text in [
        ",,a,b,c\n20,1,4,9,5\n20,7,8,6,7\n31,1,1,3,2\n",
        ",,0,1,2\n20,1,4,9,5\n20,7,8,6,7\n31,1,1,3,2\n",
        ",Unnamed: 0,a,b,c\n0,7,4,9,5\n1,2,8,6,7\n2,9,1,3,2\n",
        ",kind,a,b,c\n0,p,4,9,5\n1,q,8,6,7\n2,r,1,3,2\n",
        "site,A,A,B\nkind,x,y,x\nplot,,,\np,4,9,5\nq,8,6,7\nr,1,3,2\n",
        "\"10\",\"25\",\"20\"\n4,9,5\n8,6,7\n1,3,2\n",
        "Total,c,b,a,plot\n18,4,9,5,p\n21,8,6,7,q\n6,1,3,2,r\n45,13,18,14,Total\n",
        "p,4,9,5\nq,8,6,7\nr,1,3,2\nALL,13,18,14\n",
        ",a,b,c,all\np,4,9,5,18\nq,8,6,7,21\nr,1,3,2,6\n",
        "4,9,5\n8,6,7\n1,3,2\n,,\nSource: the survey of 2020\nProvisional,,\n",
        "a b c\n--- --- ---\n4 9 5\n8 6 7\n1 3 2\n\nSee note 3 below\n",
        "Gain,80,,\n,,,\n,1,2,3\nA,4,9,5\nB,8,6,7\nC,1,3,2\n",
        "| plot | a | b | c |\n|:--|--:|---|---|\n| p | 4 | 9 | 5 |\n| q | 8 | 6 | 7 |\n| r | 1 | 3 | 2 |\n",
        "3\n4 9 5 8 6 7 1 3 2\n",
        "plot,a,b,c,remark\np,4,9,5,\nq,8,6,7,\"wet, cold\"\nr,1,3,2,\n",
        ",,a,b,c,\n,p,4,9,5,\n,q,8,6,7,\n,r,1,3,2,\n",
        "site,plot,kind,soil,a,b,c\nA,p,x,u,4,9,5\nA,q,y,v,8,6,7\nB,p,x,w,1,3,2\n",
        "Station,12\nDate,2020-01-01\na,b,c\n4,9,5\n8,6,7\n1,3,2\n",
        "Date,2020-01-01,,\np,4,9,5\nq,8,6,7\nr,1,3,2\n",
        "#1,4,9,5\n#2,8,6,7\n#3,1,3,2\n",
        "plot,a,b,c\n#A,4,9,5\nB,8,6,7\nC,1,3,2\n",
        "2020-01,4,9,5\n2020-02,8,6,7\n10-20,1,3,2\n",
        ",1동,2동,3동\n1층,4,9,5\n2층,8,6,7\n3층,1,3,2\n",
        "3 3\n4 9 5 8 6 7 1 3 2\n# 7 were done\n",
        "P2\n3 3\n4 9 5\n8 6 7\n1 3 2\n",
        "1A,4,9,5\n1B,8,6,7\n2A,1,3,2\n",
        "4 9 5\n# \"again\n8 6 7\n# in May\"\n1 3 2\n\x1a",
    ] {
        assert_eq!(cells(&Reading::default(), text), GRID, "{text}");
    }
}

#[test]
fn a_question_names_its_evidence_and_its_first_range_leaves_no_label() {
    for (text, evidence, range) in [
        ("day,1,2,3\nMon,4,9,5\nTue,8,6,7\nWed,1,3,2\n", "row 1 goes 1, 2, 3, …", "B2"),
        ("year,1,5,7\n2012,4,9,5\n2013,8,6,7\n2014,1,3,2\n", "column A goes 2012", "B2"),
        ("depth,10,25,30\n7,4,9,5\n3,8,6,7\n9,1,3,2\n", "column A (`depth`) is named unlike", "B2"),
        ("dose,10,5,30\n7,4,9,5\n3,8,6,7\n9,1,3,2\n", "row 1 has `dose` beside its numbers", "B2"),
        (",0.33,0.67,1\n7,4,9,5\n3,8,6,7\n9,1,3,2\n", "beside an empty corner", "B2"),
        ("site,kind,20,30,50\nA,x,4,9,5\nA,y,8,6,7\nB,x,1,3,2\n", "row 1 lies far", "C2"),
        ("site,year,a,b,c\nA,1931,4,9,5\nA,1950,8,6,7\nB,1931,1,3,2\n", "goes 1931", "C2"),
        ("\"7\",4,9,5\n\"3\",8,6,7\n\"9\",1,3,2\n", "is in quotes", "B1"),
        ("V1 V2 V3\n7 4 9 5\n3 8 6 7\n9 1 3 2\n", "column A has no name", "B2"),
        ("c,b,a,\n4,9,5,7\n8,6,7,3\n1,3,2,9\n", "column D has no name", "A2:C"),
        ("4,9,5,50%\n8,6,7,5 kg\n1,3,2,$5\n", "holds such text as `50%`", "A1:C"),
        ("5kg,4,9,5\n2kg,8,6,7\n7kg,1,3,2\n", "holds such text as `5kg`", "B1"),
        ("id,name,a,b,c\n7,p,4,9,5\n3,q,8,6,7\n9,r,1,3,2\n", "column A is parted", "C2"),
        ("Year,2024,,\np,4,9,5\nq,8,6,7\nr,1,3,2\n", "like a title", "B2"),
        ("4 9 5 1\n4 9 5\n8 6 7\n1 3 2\n", "row 1 has 4 cells where", "A2"),
        ("a,b,c,Z\n4,9,5,18\n8,6,7,21\n1,3,2,6\n", "column D is the sum of the others", "A2:C"),
        ("a,b,c,Z,rank\n4,9,5,18,2\n8,6,7,21,1\n1,3,2,6,3\n", "column D is the sum", "A2:C"),
        ("4,9,5\n8,6,7\n1,3,2\n4.33,6,4.67\n", "row 4 is the mean of the others", "A1:C3"),
        (
            "Jan,Feb,Mar,Peak\n4,9,5,9\n8,6,7,8\n1,3,2,3\n",
            "column D (`Peak`) is named unlike",
            "A2:C",
        ),
        ("1,4,9,5\n2,8,6,7\n5,1,3,2\nMax,8,9,7\n", "row 4 (`Max`) is named unlike", "B1:D3"),
        (
            "id,a,b,c,Total\n1,4,9,5,18\n2,8,6,7,21\n3,1,3,2,6\nTotal,13,18,14,45\n",
            "goes 1",
            "B2:D4",
        ),
        ("day,1,2,3\nAll,13,18,14\nMon,4,9,5\nTue,8,6,7\nWed,1,3,2\nBy us\n", "goes 1", "B3:D5"),
        ("p,4,9,5\nq,8,6,7\nr,1,3,2\n,,,\nEnd,3/4 10:11,,\n", "is not a number", "B1:D3"),
        ("a,b,c\n4,9,5\n8,6,7\n1,3,2\nd,e,f\n7,7,1\n", "stands between rows of numbers", "A2:C4"),
        ("1950 1952\np 4 9 5\nq 8 6 7\nr 1 3 2\n", "nor a size `N M`", "B2"),
        ("p,4,9,5\nq,8,6,7\nr,1,3,2\nPier,about 90,over 95,\n", "`about 90`", "B1:D3"),
        ("1950,4,9,5\n1951,8,6,7\n1952,1,3,2\n1953,4\n", "2 cells", "B1:D3"),
        ("Lid,Gain,Lamp,Door\n1,80,0,1\nA,B,C\n4,9,5\n8,6,7\n1,3,2\nEnd,7,9,1\n", "`End`", "A4:C6"),
    ] {
        let question = cells(&Reading::default(), text);
        assert!(question.contains(evidence), "{question}\n{text}");
        assert_eq!(offers(&question).first(), Some(&range), "{question}\n{text}");
        assert_eq!(cells(&within(range), text), GRID, "{text}");
        for other in offers(&question) {
            within(other).read(text).expect(&question);
        }
    }
}

#[test]
fn a_question_offers_the_whole_rectangle_second() {
    for (text, ranges) in [
        ("day,1,2,3\nMon,4,9,5\nTue,8,1,7\n", ["B2", "B1"]),
        ("year,1,2,3\n2012,4,9,5\n2013,8,1,7\n", ["B2", "A2"]),
        (",10,20,30\n7,4,9,5\n3,8,1,7\n", ["B2", "A1"]),
    ] {
        assert_eq!(offers(&read(text).unwrap_err()), ranges, "{text}");
    }
}

#[test]
fn a_question_finds_totals_however_far_down_they_are() {
    let (rows, kind) = ("Mon,4,9,5\n".repeat(20_000), ErrorKind::Ambiguous);
    refused(&format!("day,1,2,3\n{rows}Total,9,9,9\n"), kind, "--range B2:D20001 to");
    let amid = format!("day,1,2,3\n{rows}Total,80000,180000,100000\n{rows}");
    refused(&amid, kind, "may not be data; pass --header labels or --header none");
}

#[test]
fn the_refusal_of_a_mark_names_it_and_nodata_makes_it_a_hole() {
    let with = |mark: &str| {
        let settings = Settings { hole_texts: vec![HoleText::new(mark)], ..Settings::default() };
        Reading { settings, ..Reading::default() }
    };
    for (mark, typed) in [("-", "-"), ("***", "'***'"), ("X", "X"), ("#DIV/0!", "'#DIV/0!'")] {
        for form in ["a,b,c\n4,9,5\n8,_,7\n1,3,2\n", "3 3\n4 9 5 8 _ 7 1 3 2\n"] {
            let (text, holed) = (form.replace('_', mark), form.replace('_', "NA"));
            assert!(read(&text).unwrap_err().contains(&format!("add --nodata {typed}")), "{text}");
            assert_eq!(with(mark).read(&text).unwrap().cells, read(holed).unwrap().cells);
        }
    }
    // A column that is mostly holes is not taken for labels.
    assert_eq!(with("X").read("X,9,X\nX,6,X\n1,3,2\n").unwrap().summary.size, [3, 3]);
    assert!(with("-99,9").read("4;9\n").unwrap_err().contains("is a number"));
    assert!(with(&"-".repeat(41)).read("4;9\n").unwrap_err().contains("longer"));
    // However many marks or labels start a row, the numbers after them show its separator.
    let text = format!("{0}4,9\n{0}8,6\n", "x,".repeat(100));
    assert_eq!(with("x").read(&text).unwrap().summary.size, [2, 102]);
    assert_eq!(cells(&within("CW1"), &text), "4 9/8 6");
}

#[test]
fn empty_rows_are_holes_only_if_data_follows() {
    let empty = ",,\n".repeat(30_000);
    for chunk_bytes in [100, 100_000, 1_000_000] {
        let reading = Reading { chunk_bytes: Some(chunk_bytes), threads: 3, ..Reading::default() };
        let found = reading.read(format!("p,4,9\n{empty}q,8,6\n{empty}")).unwrap();
        assert_eq!(
            (found.summary.size, found.cells[30_001][1]),
            ([30_002, 2], Some(Value::Integer(6)))
        );
        assert_eq!(found.row_labels[30_000..], ["", "q"]);
    }
}

#[test]
fn numbers_that_nothing_marks_are_data() {
    for (text, expected) in [
        ("p,1,2,3\nq,4,5,6\nr,7,8,9\n", "1 2 3/4 5 6/7 8 9"),
        ("a,b,c\n1,2,3\n9,4,7\n2,8,1\n", "1 2 3/9 4 7/2 8 1"),
        ("A =\n\n1 9 3\n2 5 6\n3 8 2\n", "1 9 3/2 5 6/3 8 2"),
        (",0,1,2\n0,5,6,7\n1,10,2,3\n2,15,9,1\n", "5 6 7/10 2 3/15 9 1"),
        ("ACN,31,35\nADM,52,57\nALL,81,86\n", "31 35/52 57/81 86"),
        (",Ene,Feb,Mar\n0-4,4,9,5\n5-9,8,6,7\n10+,1,3,2\n", GRID),
        (",a,b,c\na,1,,\nb,0.4,1,\nc,0.2,0.7,1\n", "1 _ _/0.4 1 _/0.2 0.7 1"),
        ("p,1,2,4\nq,9,4,7\n", "1 2 4/9 4 7"),
        ("name,value\np,10\nq,20\nr,30\n", "10/20/30"),
        ("a,b,c\n1990,1815,2100\n1903,2044,1950\n", "1990 1815 2100/1903 2044 1950"),
        ("\"1,200.5\",7\n\"1,700.5\",3\n", "1200.5 7/1700.5 3"),
        ("missing,-1.#IND00,nan(ind)\n--,1.#QNAN,1.5D+01\n", "_ _ _/_ _ 15"),
    ] {
        assert_eq!(cells(&Reading::default(), text), expected);
    }
}

#[test]
fn a_table_of_weights_is_not_taken_for_its_one_column_of_counts() {
    refused("p,4kg,9kg,5kg,300\nq,8kg,6kg,7kg,280\n", ErrorKind::Malformed, "without their units");
}

#[test]
fn column_labels_are_skipped_where_a_page_repeats_them() {
    let labels = Settings { header: Some(Header::Labels), ..Settings::default() };
    for (reading, text) in [
        (Reading::default(), "k a b c\np 4 9 5\n\n\x0ck  a  b  c\nq 8 6 7\nr 1 3 2\n"),
        (Reading::default(), ",0,1,2\np,4,9,5\n,0,1,2\nq,8,6,7\nr,1,3,2\n"),
        (within("B3"), "Rain\nk,a,b,c\np,4,9,5\nq,8,6,7\nk,a,b,c\nr,1,3,2\n"),
        (
            Reading { settings: labels, ..Reading::default() },
            "10,20,30\n4,9,5\n8,6,7\n10,20,30\n1,3,2\n",
        ),
    ] {
        assert_eq!(cells(&reading, text), GRID, "{text}");
    }
    let years = "k,2019,2020\np,4,9\nq,8,6\nk,2019,2020\nr,1,3\n";
    refused(years, ErrorKind::Ambiguous, "may not be data; pass --header labels or --header none");
}

#[test]
fn rows_of_digits_are_told_to_lack_a_separator() {
    let rows = format!("{}\n", "7".repeat(40)).repeat(3);
    for text in [rows.clone(), format!("3 40\n{rows}")] {
        refused(&text, ErrorKind::Malformed, "seem to lack a separator");
    }
}

#[test]
fn a_label_with_a_space_between_spaces_costs_no_row() {
    let text = "a b c\nNew York 4 9 5\nOhio 8 6 7\nUtah 1 3 2\n";
    refused(text, ErrorKind::Malformed, "put a label that has a space in it in quotes");
}

#[test]
fn a_total_among_numeric_names_makes_them_names_whatever_else_they_hold() {
    let text = "Hole,1,Out,2,Total\np,4,9,5,18\nq,8,6,7,21\nr,1,3,2,6\n";
    assert_eq!(cells(&Reading::default(), text), GRID);
}

#[test]
fn names_that_have_an_empty_corner_are_short_at_the_other_end() {
    let question =
        cells(&Reading::default(), ",1,2,3\nA,4,9,5,450\nB,8,6,7,450\nC,1,3,2,450\nD,5,2,8,450\n");
    assert_eq!(offers(&question).first(), Some(&"B2:D"), "{question}");
}

#[test]
fn a_number_gone_wrong_makes_no_label() {
    for wrong in ["3.0-120", "Err:502", "#DIV/0!", "*****", "1.#INF"] {
        let words = format!("line 1: `{wrong}` in column");
        refused(&format!("90,{wrong},{wrong}\n4,9,5\n8,6,7\n"), ErrorKind::Malformed, &words);
        refused(&format!("{wrong},9,5\n{wrong},6,7\n"), ErrorKind::Malformed, &words);
        refused(&format!("9,5,{wrong}\n6,7,{wrong}\n"), ErrorKind::Malformed, &words);
    }
}

#[test]
fn a_stray_word_in_the_first_row_is_never_dropped_in_silence() {
    refused("about 9,4,9,5\n3,8,6,7\n", ErrorKind::Ambiguous, "`about 9`");
    refused(",a,b,c\np,4,about 9,5\nq,8,6,7\nr,1,3,2\n", ErrorKind::Malformed, "`about 9`");
    refused(",a,b,c\np,about 9,4,5\nq,8,6,7\nr,1,3,2\n", ErrorKind::Malformed, "`about 9`");
    refused("7,5,M,M\n3,8,6,7\n1,3,2,2\n9,4,4,1\n", ErrorKind::Malformed, "--nodata M");
}

#[test]
fn marks_that_may_part_cells_or_group_thousands_are_a_question() {
    refused("1.500\t875\n1.125\t5\n", ErrorKind::Ambiguous, "pass --decimal comma if so");
    assert_eq!(cells(&Reading::default(), "1.500\t875\n0.125\t5\n"), "1.5 875/0.125 5");
    assert_eq!(cells(&Reading::default(), "1.125\t875\n"), "1.125 875");
    refused("\"112,107,133\"\n\"109,141,108\"\n", ErrorKind::Ambiguous, "a whole row in quotes");
}

#[test]
fn blocks_of_rows_are_joined_with_a_note() {
    for cell in ["7", "7.5"] {
        let row = format!("4 {cell} 5\n");
        for chunk_bytes in [1, 9, 20, 1000] {
            let reading = Reading { chunk_bytes: Some(chunk_bytes), ..Reading::default() };
            let notes = |text: String| reading.read(text).unwrap().summary.notes.len();
            assert_eq!(notes(format!("{row}{row}\n{row}{row}")), 1);
            assert_eq!(notes(format!("\n{row}{row}{row}\n \n")), 0);
            assert_eq!(notes(format!("{row}\n{row}\n{row}\n")), 0);
        }
    }
}

#[test]
fn a_range_ignores_whatever_lies_outside_it() {
    let text =
        "[draft] \"of\n\n3 3\nx;4;9;5;\"a\"\n#2;8;6;7\n# note\nTotal;1;3;2;;9\n\"a\nb\" 1 2\n";
    for chunk_bytes in 1..40 {
        let reading = Reading { chunk_bytes: Some(chunk_bytes), threads: 2, ..within("b4:$D$7") };
        assert_eq!(cells(&reading, text), GRID);
    }
    assert_eq!(cells(&within("B2:C"), "a,b,c,d\nx,4,9,y\nx,8,6\n\n"), "4 9/8 6");
    assert_eq!(cells(&within("A1"), "2 3\n0 1\n"), "2 3/0 1");
    assert_eq!(cells(&within("B1"), "#a,1,2,\n#b,3,4,\n,,,\n"), "1 2/3 4");
    let rows: String =
        (1..=50_000).map(|row| [row.to_string(), " 7\r\n".into()].concat()).collect();
    assert_eq!(cells(&within("A40000:B40001"), &rows), "40000 7/40001 7");
    assert_eq!(within("A2:B49999").read(&rows).unwrap().summary.size, [49_998, 2]);
}

#[test]
fn a_range_holds_only_cells_and_stays_within_the_data() {
    for (range, words) in [
        ("A1", "line 1: `a` in column 1 is not a number"),
        ("A2:C4", "the range A2:C4 reaches past the last line"),
        ("B2:D3", "line 2: this row has 2 cells, but the range is 3 wide"),
        ("D2", "the range D2 lies past the data"),
        ("A9", "the range A9 lies past the data"),
    ] {
        let error = within(range).read("a,b,c\n4,9,5\n8,6,7\n\n").unwrap_err();
        assert!(error.contains(words), "{error}");
    }
    assert!(within("A3").read("ncols 1\nnrows 1\n5\n").unwrap_err().contains("leave out --range"));
    for wrong in
        ["", "B", "2", "B0", "B2:", "B:C", "C2:B", "B+2", "C2:B3", "B3:C2", "B2:C3:D4", "ZZZZZZZZ1"]
    {
        assert_eq!(wrong.parse::<SheetRange>().unwrap_err().kind(), ErrorKind::Options, "{wrong}");
    }
    assert_eq!("z1:aaa9".parse::<SheetRange>().unwrap().to_string(), "Z1:AAA9");
}

#[test]
fn text_that_only_looks_like_a_table_is_refused_by_name() {
    let lattice = |point: &dyn Fn(usize) -> Option<String>, count| {
        (0..count).filter_map(point).collect::<String>()
    };
    let by_rows = lattice(&|at| Some(format!("{} {} 7\n", 15 + at % 3 * 30, 75 - at / 3 * 30)), 6);
    let by_columns =
        lattice(&|at| (at % 7 > 0).then(|| format!("{},{}.5,7\n", at / 5, at % 5)), 30);
    let wide = lattice(&|at| Some(format!("{at} 75 7\n")), 30_000);
    for (text, words) in [
        (&by_rows[..], "lattice"),
        (&format!("X,Y,Z\n{by_columns}"), "lattice"),
        (&wide, "gdal_translate"),
        ("north: 2\nsouth: 0\nrows: 1\ncols: 3\n4 9 5\n", "GRASS"),
        ("P2\n# by us\n3 1\n255\n4 9 5\n", "PGM"),
        (
            "Lat,Lon,mm,n\n4.5,9,5,1\n8,6,7,2\n",
            "`gdal_rasterize` (to search it as it is, pass --range A2)",
        ),
        (",col,row,mm\n0,4,9,5\n1,8,6,7\n", "--range B2"),
        ("DSAA\n3 1\n0 2\n0 1\n4 9\n4 9 5\n", "Surfer"),
        ("# name: S\n# type: sparse matrix\n1 1 12\n", "sparse"),
        ("# name: A\n# type: int32 matrix\n# ndims: 2\n 1 2\n 4\n 9\n", "column by column"),
        ("A =\n\n   1.0e+03 *\n\n1.2 0.7\n0.9 4.1\n", "scale"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5\n", "Matrix Market"),
        ("Depth\nncols 3\nnrows 1\n4 9 5\n", "raster's header"),
        ("ncols,3,\nnrows,1,\n4,9,5\n", "ncols"),
        ("# ncols 3\n# NODATA_value -9\n4 -9 5\n", "pass --nodata"),
        (
            &format!("# name: A\n# type: matrix\n{}# name: B\n4 9 5 1\n", "4 9 5 1\n".repeat(99)),
            "second",
        ),
    ] {
        refused(text, ErrorKind::Unsupported, words);
    }
    assert_eq!(within("A1").read(&by_rows).unwrap().summary.size, [6, 3]);
    assert_eq!(read(format!("6 3\n{by_rows}")).unwrap().summary.size, [6, 3]);
}

#[test]
fn a_raster_s_header_is_a_run_of_words() {
    for header in [
        "ncols 3 nrows 3 cellsize 1 ",
        "ncols\n3.0\nnrows\n3\nbyteorder LSBFIRST\nNODATA_value null\n",
        "NODATA_value -1.#IND\nnrows 3 ncols 3\ncellsize 0,5\n",
    ] {
        for end in ["\x1a", "\r\n\x1a", "\nGEOGCS[\"WGS 84\",DATUM[\"D 1984\", 6378137.0]]"] {
            let reading = Reading { chunk_bytes: Some(7), ..Reading::default() };
            assert_eq!(cells(&reading, &format!("{header}4 9 5\n8 6 7\n1 3 2{end}")), GRID);
        }
    }
    let text = "ncols 3\nnrows 1\nNODATA_value -9999.9\n-9999.900390625 -9999.89 -9999\n";
    assert_eq!(cells(&Reading::default(), text), "_ -9999.89 -9999");
    refused("ncols five\nnrows 1\n4 9 5\n", ErrorKind::Malformed, "`ncols` needs a number");
    refused("ncols 2.5\nnrows 1\n4 9 5\n", ErrorKind::Malformed, "`ncols` needs a whole number");
}

#[test]
fn a_comment_below_a_grid_on_one_line_is_skipped_wherever_it_is_cut() {
    for chunk_bytes in 1..30 {
        let reading = Reading { chunk_bytes: Some(chunk_bytes), ..Reading::default() };
        assert_eq!(cells(&reading, "2 2\n1 2 3 4\n # in 5 6 steps\n"), "1 2/3 4");
        assert!(cells(&reading, "2 2\n1 2 3 4\n# and\n5\n").contains("more cells"));
    }
}
