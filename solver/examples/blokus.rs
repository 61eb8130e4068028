//! A bot for a game like Blokus, which plays both sides with the twelve pentominoes.
//!
//! A player's first piece covers their starting cell. Each later piece touches one of their own at a
//! corner, and none along an edge. The bot takes the legal move nearest to the middle of the board.

use polysum::{PENTOMINOES, Placement, Result};

const SIDE: usize = 14;
/// The value of a cell that a piece covers. No placement is listed over it.
const TAKEN: i32 = -1;

struct Player {
    mark: char,
    start: [usize; 2],
    played: Vec<Placement>,
}

impl Player {
    /// The legal move with the largest sum, if there is one.
    fn choose(&self, board: &[i32]) -> Result<Option<Placement>> {
        let is_unplayed = |shape: &str| self.played.iter().all(|piece| piece.shape() != shape);
        let Ok(hand) = PENTOMINOES.filter(|orientation| is_unplayed(orientation.shape())) else {
            return Ok(None);
        };
        let moves = hand.search().nodata(TAKEN).placements(board, SIDE)?;
        Ok(moves.filter(|piece| self.may_play(piece)).max_by_key(Placement::sum))
    }

    fn may_play(&self, piece: &Placement) -> bool {
        if self.played.is_empty() {
            return piece.cells().contains(&self.start);
        }
        let own = self.played.iter().flat_map(Placement::cells);
        let distances =
            own.flat_map(|&own| piece.cells().iter().map(move |&new| squared_distance(own, new)));
        // Cells that share an edge are 1 apart, and cells that share only a corner √2.
        distances.min() == Some(2)
    }
}

fn squared_distance(a: [usize; 2], b: [usize; 2]) -> usize {
    a[0].abs_diff(b[0]).pow(2) + a[1].abs_diff(b[1]).pow(2)
}

/// Plays until neither side can move, and draws the board.
fn play() -> Result<Vec<char>> {
    let value = |index| 100 - squared_distance([index / SIDE, index % SIDE], [SIDE / 2; 2]) as i32;
    let mut board: Vec<i32> = (0..SIDE * SIDE).map(value).collect();
    let mut picture = vec!['.'; SIDE * SIDE];
    let mut players = [('x', [4, 4]), ('o', [9, 9])].map(|(mark, start)| Player {
        mark,
        start,
        played: Vec::new(),
    });
    for turn in 0..2 * 12 {
        let player = &mut players[turn % 2];
        if let Some(piece) = player.choose(&board)? {
            for [row, column] in piece.cells() {
                board[row * SIDE + column] = TAKEN;
                picture[row * SIDE + column] = player.mark;
            }
            player.played.push(piece);
        }
    }
    Ok(picture)
}

fn main() -> Result<()> {
    for row in play()?.chunks(SIDE) {
        println!("{}", String::from_iter(row));
    }
    Ok(())
}

#[test]
fn both_sides_play_and_no_piece_touches_its_own_along_an_edge() {
    let mut picture = play().unwrap();
    for mark in ['x', 'o'] {
        let mut pieces = 0;
        while let Some(first) = picture.iter().position(|&cell| cell == mark) {
            let (mut joined, mut size) = (vec![first], 0);
            while let Some(cell) = joined.pop() {
                if picture[cell] == mark {
                    (picture[cell], size) = ('.', size + 1);
                    let place = |index| [index / SIDE, index % SIDE];
                    joined.extend(
                        (0..SIDE * SIDE)
                            .filter(|&other| squared_distance(place(cell), place(other)) == 1),
                    );
                }
            }
            assert_eq!(size, 5);
            pieces += 1;
        }
        assert!(pieces >= 6, "{mark} played {pieces}");
    }
}
