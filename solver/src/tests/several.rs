//! The best few placements.

use proptest::prelude::*;
use proptest::sample::select;

use super::{fitting, found, grids, sets};
use crate::TROMINOES;
use crate::oracle::{Grid, config, top};

proptest! {
    #![proptest_config(config(80))]

    #[test]
    fn each_is_the_best_that_is_clear_of_those_before(
        grid in grids(), shapes in sets(), minimum: bool, count in 2..9_usize, gap in select(vec![0, 1, 5, 40]), transposed: bool,
    ) {
        let search = shapes.search().minimum(minimum).gap(gap);
        let cells: Vec<_> = grid.cells.iter().map(|cell| cell.map_or(i64::MIN, |cell| cell.to_f64() as i64)).collect();
        let placements = fitting(search.clone().nodata(i64::MIN).top(count, &cells, grid.width)).unwrap_or_default();
        prop_assert_eq!(placements.iter().map(found).collect::<Vec<_>>(), top(&grid, shapes, minimum, count, gap));

        let grid = grid.mapped(|cell| cell / 10.0);
        let report = fitting(search.keep(count).read(&grid.npy(transposed)[..]));
        let placements = report.iter().flat_map(|report| report.placements().iter().map(found));
        prop_assert_eq!(placements.collect::<Vec<_>>(), top(&grid, shapes, minimum, count, gap));
    }
}

#[test]
fn it_goes_on_until_nothing_fits() {
    let (grid, cells) = (Grid::new(3, 70, |_| -32768), [i16::MIN; 210]);
    let placements = TROMINOES.search().top(usize::MAX, &cells, 70).unwrap();
    assert_eq!(
        placements.iter().map(found).collect::<Vec<_>>(),
        top(&grid, &TROMINOES, false, 999, 0)
    );
    assert_eq!(TROMINOES.search().gap(usize::MAX).top(9, &cells, 70).unwrap().len(), 1);
    assert_eq!(TROMINOES.search().top(0, &cells, 70).unwrap(), []);
}

#[test]
fn each_has_an_excerpt_that_shows_the_cells_of_the_others() {
    let csv = ",a,b,c\nlow,4,3,5\nmid,9,7,9\nhigh,1,0,1\n";
    let report = TROMINOES.search().keep(2).margin(1).read(csv.as_bytes()).unwrap();
    let second = &report.excerpts()[1];
    assert_eq!((second.rows(), second.get([1, 0])), (0..2, Some(9.into())));
    assert_eq!((second.row_label(1), second.column_label(2)), (Some("mid"), Some("c")));
}
