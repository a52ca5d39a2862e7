//! One opponent written twice: as a plain loop on the left, and by refilling a queue on the right.
//!
//! `cargo run --example ai`, or add `-- --render ai.gif`.

mod art;
mod board;
#[path = "../shared/mod.rs"]
mod shared;

use std::process::ExitCode;

use board::{Board, Move};
use downstage::player::Player;
use downstage::stage::prelude::*;

const THINKING: f32 = 0.4;

async fn as_loop(board: Board) {
    loop {
        match board.decide() {
            Move::Cursor(to) => board.clone().move_cursor(to).await,
            Move::Strike => board.clone().strike().await,
        }
        wait(THINKING).await;
    }
}

/// Adds one turn to the queue, and a command that adds the next.
fn refill(queue: &Queue, board: Board) {
    match board.decide() {
        Move::Cursor(to) => queue.push(board.clone().move_cursor(to)),
        Move::Strike => queue.push(board.clone().strike()),
    };
    let again = queue.clone();
    queue.push(wait(THINKING)).call(move || refill(&again, board));
}

async fn as_queue(board: Board) {
    let queue = Queue::new();
    refill(&queue, board);
    queue.await;
}

fn set_up(director: &mut Director, _: &mut World) -> Script {
    art::dress(Stage::of(director));
    director.spawn(async {
        join((
            as_loop(Board::new("Loop", [56.0, 40.0], 8.0)),
            as_queue(Board::new("Queue", [168.0, 40.0], 272.0)),
        ))
        .await;
    })
}

fn main() -> ExitCode {
    Player::new("Opponent", [320, 192], set_up)
        .zoom(2)
        .stand_in(|director, _| director.spawn(wait(12.0)))
        .main()
}

#[test]
fn the_beats_fall_on_time_and_both_forms_play_the_same_game() {
    let scores = |view: &View<'_>| {
        let on_board = |left: f32| {
            let figures = view
                .figures()
                .into_iter()
                .filter(|figure| (left - 4.0..left + 96.0).contains(&figure.position[0]));
            let mut all: Vec<_> = figures
                .map(|it| {
                    (
                        it.sheet,
                        it.frame,
                        [it.position[0] - left, it.position[1]].map(|at| (at * 10.0 + 0.37) as i32),
                    )
                })
                .collect();
            all.sort();
            all
        };
        assert_eq!(on_board(56.0), on_board(168.0));
        format!("{}-{}", view.stage().var("Loop"), view.stage().var("Queue"))
    };
    let mut ai = shared::beats::Rehearsal::new(set_up);
    shared::beats::assert_beats(
        &ai.beats(4, scores),
        "
        0.01 ♪step
        0.01 ♪step
        0.01 0-0
        0.80 ♪strike
        0.80 ♪strike
        0.80 30-30
        1.20 ♪step
        1.20 ♪step
        2.00 ♪strike
        2.00 ♪strike
        2.00 90-90
        2.40 ♪step
        2.40 ♪step
        2.90 ♪step
        2.90 ♪step
        3.70 ♪strike
        3.70 ♪strike
        3.70 160-160
        ",
    );
    assert!(ai.beats(60, scores).len() > 100);
}

#[test]
fn skipping_from_every_frame_leaves_what_watching_does() {
    shared::every_frame::assert_skips_alike(&set_up, |_, _, _| (), 60);
}
