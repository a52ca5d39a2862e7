//! The title screen and the menu, as ordinary scripts.
//!
//! They run on their director's root clock. The game gets as much time as passes on a child of that
//! clock, so to pause the game they pause the child.

use super::cards::Card;
use super::languages;
use super::page::{Action, Item, Menus, Order, Screen, Turn, ask, next_action, order, with_menus};
use super::settings::{LOUDEST, TEXT_SPEEDS, VOLUMES};
use crate::stage::text::own_words as words;
use crate::stage::{play_music, stop_music};
use crate::toolkit::tween_resource;
use crate::{Clock, spawn, wait};

pub(super) const TITLE_MUSIC: &str = "title";
const CURTAIN_SECS: f32 = 0.3;
/// A page has room for this many, and the menu saves in as many.
const SLOTS: usize = 6;
/// A script's own `save 1` must not write over the player's first slot.
const SLOT_PREFIX: &str = "menu-";

#[derive(Clone, Copy, PartialEq)]
enum Pick {
    Continue,
    NewGame,
    Save,
    Load,
    Settings,
    ToTitle,
    Quit,
}

/// The whole program. `game_clock` is paused.
pub(super) async fn run(game_clock: Clock, has_game: bool, has_music: bool) {
    if has_game {
        play(&game_clock).await;
    }
    loop {
        if has_music {
            play_music(TITLE_MUSIC, CURTAIN_SECS);
        }
        title_screen().await;
        stop_music(0.0);
        play(&game_clock).await;
    }
}

/// Shows a word for a moment, and for longer if there is a cause to read too.
pub(super) async fn notify(word: &'static str, cause: String) {
    let secs = if cause.is_empty() { 2.0 } else { 8.0 };
    with_menus(|menus| menus.notice = Some((word, cause)));
    wait(secs).await;
    with_menus(|menus| menus.notice = None);
}

async fn move_curtain(to: f32) {
    tween_resource(|menus: &mut Menus| &mut menus.curtain).to(to).over(CURTAIN_SECS).await;
}

fn show(screen: Screen) {
    with_menus(|menus| {
        menus.screen = screen;
        menus.page = None;
    });
}

/// Has another game take this one's place, behind the curtain. Returns whether it did.
async fn change_game(how: Order) -> bool {
    move_curtain(1.0).await;
    let has_changed = order(how).await;
    spawn(move_curtain(0.0));
    has_changed
}

/// The buttons whose condition holds.
fn buttons<T, const N: usize>(all: [(bool, &'static str, T); N]) -> Vec<(Item, T)> {
    let offered = all.into_iter().filter(|(is_offered, ..)| *is_offered);
    offered.map(|(_, word, value)| (Item::Button(word), value)).collect()
}

async fn list_slots() -> Vec<Card> {
    order(Order::ListSlots).await;
    with_menus(|menus| std::mem::take(&mut menus.cards))
}

/// Returns once there is a game to play.
async fn title_screen() {
    show(Screen::Title);
    let newest = list_slots().await.into_iter().next();
    let mut selected = 0;
    loop {
        let entries = buttons([
            (newest.is_some(), words::CONTINUE, Pick::Continue),
            (true, words::NEW_GAME, Pick::NewGame),
            (newest.is_some(), words::LOAD_GAME, Pick::Load),
            (true, words::SETTINGS, Pick::Settings),
            (with_menus(|menus| menus.can_quit), words::QUIT_GAME, Pick::Quit),
        ]);
        let Some((pick, _)) = ask(None, entries, &mut selected).await else {
            continue;
        };
        let has_game = match (pick, &newest) {
            (Pick::Continue, Some(card)) => change_game(Order::Load(card.slot.clone())).await,
            (Pick::NewGame, _) => change_game(Order::NewGame).await,
            (Pick::Load, _) => load_page().await,
            (Pick::Settings, _) => {
                settings_page().await;
                false
            }
            _ => {
                order(Order::Quit).await;
                false
            }
        };
        if has_game {
            return;
        }
    }
}

/// Lets the game's time pass, except while the menu is open. Returns once the game is gone.
async fn play(game_clock: &Clock) {
    loop {
        show(Screen::Playing);
        game_clock.resume();
        let mut action = next_action().await;
        while !matches!(action, Action::OpenMenu | Action::GameEnded) {
            action = next_action().await;
        }
        game_clock.pause();
        show(Screen::Paused);
        if action == Action::GameEnded || menu().await == Pick::ToTitle {
            change_game(Order::LeaveGame).await;
            return;
        }
    }
}

/// Returns `Continue` or `ToTitle`.
async fn menu() -> Pick {
    let can_save = with_menus(|menus| menus.can_save);
    let mut selected = 0;
    loop {
        let entries = buttons([
            (true, words::CONTINUE, Pick::Continue),
            (can_save, words::SAVE_GAME, Pick::Save),
            (can_save, words::LOAD_GAME, Pick::Load),
            (true, words::SETTINGS, Pick::Settings),
            (true, words::QUIT_GAME, Pick::Quit),
        ]);
        match ask(None, entries, &mut selected).await.map(|(pick, _)| pick) {
            Some(Pick::Save) => save_page().await,
            Some(Pick::Load) => {
                if load_page().await {
                    return Pick::Continue;
                }
            }
            Some(Pick::Settings) => settings_page().await,
            Some(Pick::Quit) => match quit_page().await {
                Pick::Quit => _ = order(Order::Quit).await,
                Pick::ToTitle => return Pick::ToTitle,
                _ => {}
            },
            _ => return Pick::Continue,
        }
    }
}

async fn quit_page() -> Pick {
    let entries = buttons([
        (with_menus(|menus| menus.can_quit), words::QUIT_GAME, Pick::Quit),
        (true, words::TO_TITLE, Pick::ToTitle),
        (true, words::BACK, Pick::Continue),
    ]);
    ask(Some(words::ASK_QUIT), entries, &mut 0).await.map_or(Pick::Continue, |(pick, _)| pick)
}

fn slot_item(name: &str, card: Option<Card>) -> Item {
    Item::Slot(name.strip_prefix(SLOT_PREFIX).unwrap_or(name).to_owned(), card)
}

async fn save_page() {
    let mut selected = 0;
    loop {
        let cards = list_slots().await;
        let mut entries = Vec::new();
        for number in 1..=SLOTS {
            let name = format!("{SLOT_PREFIX}{number}");
            let card = cards.iter().find(|card| card.name == name);
            entries.push((slot_item(&name, card.cloned()), Some((name, card.is_some()))));
        }
        entries.push((Item::Button(words::BACK), None));
        let picked = ask(Some(words::SAVE_GAME), entries, &mut selected).await;
        let Some((Some((name, is_taken)), _)) = picked else {
            return;
        };
        if !is_taken || may_replace().await {
            order(Order::Save(name)).await;
        }
    }
}

async fn may_replace() -> bool {
    let entries = buttons([(true, words::REPLACE, true), (true, words::BACK, false)]);
    matches!(ask(Some(words::ASK_REPLACE), entries, &mut 0).await, Some((true, _)))
}

/// Returns whether a game was loaded.
async fn load_page() -> bool {
    enum Entry {
        Slot(Card),
        More,
        Back,
    }

    let cards = list_slots().await;
    let mut first = 0;
    let mut selected = 0;
    loop {
        let entry =
            |card: &Card| (slot_item(&card.name, Some(card.clone())), Entry::Slot(card.clone()));
        let mut entries: Vec<_> = cards[first..].iter().take(SLOTS).map(entry).collect();
        entries.extend(buttons([
            (cards.len() > SLOTS, words::MORE, Entry::More),
            (true, words::BACK, Entry::Back),
        ]));
        match ask(Some(words::LOAD_GAME), entries, &mut selected).await {
            Some((Entry::Slot(card), _)) => {
                if change_game(Order::Load(card.slot)).await {
                    return true;
                }
            }
            Some((Entry::More, _)) => {
                first = if first + SLOTS < cards.len() { first + SLOTS } else { 0 };
                selected = 0;
            }
            Some((Entry::Back, _)) | None => return false,
        }
    }
}

/// The next of `count` values, going round. A click on the left half of a value goes back.
fn turned(index: usize, count: usize, turn: Turn) -> usize {
    match turn {
        Turn::Less | Turn::To(..0.5) => (index + count - 1) % count,
        _ => (index + 1) % count,
    }
}

fn turned_volume(volume: u8, turn: Turn) -> u8 {
    match turn {
        Turn::Confirm | Turn::Refresh => volume,
        Turn::Less => volume.saturating_sub(1),
        Turn::More => (volume + 1).min(LOUDEST),
        // The bar has a place for silence before its first step.
        Turn::To(share) => ((share * f32::from(LOUDEST + 1)) as u8).min(LOUDEST),
    }
}

async fn settings_page() {
    enum Row {
        Language,
        TextSpeed,
        Volume(usize),
        FullScreen,
        Back,
    }

    let mut selected = 0;
    loop {
        let (mut settings, codes, language) =
            with_menus(|menus| (menus.settings.clone(), menus.languages.clone(), menus.language));
        let mut entries = Vec::new();
        if codes.len() > 1 {
            let name = languages::name(&codes[language]);
            entries.push((Item::Choice(words::LANGUAGE, name), Row::Language));
        }
        let speed = TEXT_SPEEDS[settings.text_speed].1;
        entries.push((Item::Choice(words::TEXT_SPEED, speed.to_owned()), Row::TextSpeed));
        for (kind, (_, word)) in VOLUMES.into_iter().enumerate() {
            entries.push((Item::Volume(word, settings.volumes[kind]), Row::Volume(kind)));
        }
        let switch = if settings.is_full_screen { words::ON } else { words::OFF };
        entries.push((Item::Choice(words::FULL_SCREEN, switch.to_owned()), Row::FullScreen));
        entries.push((Item::Button(words::BACK), Row::Back));

        match ask(Some(words::SETTINGS), entries, &mut selected).await {
            Some((_, Turn::Refresh)) => continue,
            Some((Row::Language, turn)) => {
                let next = turned(language, codes.len(), turn);
                if order(Order::ChangeLanguage(next)).await {
                    settings.language = Some(codes[next].clone());
                }
            }
            Some((Row::TextSpeed, turn)) => {
                settings.text_speed = turned(settings.text_speed, TEXT_SPEEDS.len(), turn);
            }
            Some((Row::Volume(kind), turn)) => {
                settings.volumes[kind] = turned_volume(settings.volumes[kind], turn);
                order(Order::Beep(settings.volumes[kind])).await;
            }
            Some((Row::FullScreen, _)) => settings.is_full_screen ^= true,
            Some((Row::Back, _)) | None => return,
        }
        order(Order::Apply(settings)).await;
    }
}
