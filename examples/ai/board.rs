//! A board of blocks, and the moves that can be made on it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use downstage::stage::prelude::*;

use crate::art;
use crate::shared::paint::noise;

const COLUMNS: usize = 6;
const ROWS: usize = 8;

/// A column, and a row from the bottom.
type Square = [usize; 2];

pub enum Move {
    Cursor(Square),
    Strike,
}

/// Clones are the same board.
#[derive(Clone)]
pub struct Board(Rc<State>);

struct State {
    name: &'static str,
    corner: [f32; 2],
    /// Each block's colour and actor.
    columns: RefCell<[Vec<(usize, Entity)>; COLUMNS]>,
    dealt: Cell<i32>,
    square: Cell<Square>,
    cursor: Entity,
    robot: Entity,
    score: Entity,
}

impl Board {
    pub fn new(name: &'static str, corner: [f32; 2], robot_x: f32) -> Self {
        let board = Self(Rc::new(State {
            name,
            corner,
            columns: RefCell::default(),
            dealt: Cell::new(0),
            square: Cell::new([0, ROWS - 1]),
            cursor: spawn_actor("cursor", Sprite::new("cursor").offset([-3.0; 2]).layer(1), corner),
            robot: spawn_actor("robot", Sprite::new("robot"), [robot_x, 116.0]),
            score: spawn_actor("score", Sprite::new("sign").layer(2), [corner[0] - 4.0, 0.0]),
        }));
        board.fill();
        board.add_to_score(0);
        board
    }

    fn place_of(&self, [column, row]: Square) -> [f32; 2] {
        let [x, y] = self.0.corner;
        [x + 16.0 * column as f32, y + 16.0 * (ROWS as f32 - 1.0 - row as f32)]
    }

    fn add_to_score(&self, blocks: usize) {
        let name = self.0.name;
        add_var(name, blocks as u32 * 10);
        self.0.score.set_text(&format!("{name}: {{{name}}}"));
    }

    /// Deals new blocks above the board, and lets every block fall to its square.
    fn fill(&self) {
        for (x, column) in self.0.columns.borrow_mut().iter_mut().enumerate() {
            for above in 0..ROWS - column.len() {
                let color = (noise(self.0.dealt.replace(self.0.dealt.get() + 1), 7)
                    * art::COLORS.len() as f32) as usize;
                let sprite = Sprite::new("block").frame(color as u32);
                column
                    .push((color, spawn_actor("block", sprite, self.place_of([x, ROWS + above]))));
            }
            for (y, (_, block)) in column.iter().enumerate() {
                block.attach(block.move_to(self.place_of([x, y])).over(0.35).ease(Ease::OutBounce));
            }
        }
    }

    /// The blocks of one colour that touch this one.
    fn group(&self, start: Square) -> Vec<Square> {
        let columns = self.0.columns.borrow();
        let color = |[x, y]: Square| Some(columns.get(x)?.get(y)?.0);
        let (mut group, mut visited) = (vec![start], 0);
        while let Some(&[x, y]) = group.get(visited) {
            for next in [[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]] {
                if color(next) == color(start) && !group.contains(&next) {
                    group.push(next);
                }
            }
            visited += 1;
        }
        group
    }

    /// Heads for the largest group that is not too far off.
    pub fn decide(&self) -> Move {
        let [x, y] = self.0.square.get();
        let worth = |square: &Square| {
            2 * self.group(*square).len() as isize
                - (square[0].abs_diff(x) + square[1].abs_diff(y)) as isize
        };
        let squares = (0..COLUMNS).flat_map(|x| (0..ROWS).map(move |y| [x, y]));
        let towards = |from: usize, to: usize| if to > from { from + 1 } else { from - 1 };
        match squares.max_by_key(worth) {
            Some([goal, _]) if goal != x => Move::Cursor([towards(x, goal), y]),
            Some([_, goal]) if goal != y => Move::Cursor([x, towards(y, goal)]),
            _ => Move::Strike,
        }
    }

    pub async fn move_cursor(self, to: Square) {
        self.0.square.set(to);
        play_sound("step");
        self.0.cursor.move_to(self.place_of(to)).over(0.1).ease(Ease::OutQuad).await;
    }

    pub async fn strike(self) {
        let mut group = self.group(self.0.square.get());
        group.sort_by_key(|[_, row]| std::cmp::Reverse(*row));
        let struck: Vec<_> =
            group.iter().map(|[x, y]| self.0.columns.borrow_mut()[*x].remove(*y)).collect();
        let trembling: Vec<_> = struck.iter().map(|(_, block)| block.shake(2.0, 0.3)).collect();
        join(trembling)
            .alongside((self.0.robot.animate("cheer").looping(), self.0.robot.jump(6.0, 0.3)))
            .await;
        play_sound("strike");
        for (color, block) in struck {
            block.burst(art::chips(color), 8);
            block.despawn();
        }
        self.add_to_score(group.len());
        self.fill();
    }
}
