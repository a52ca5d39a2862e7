//! What is on the screen besides the game, and how the menus' scripts ask the player.

use super::cards::Card;
use super::settings::Settings;
use crate::player::saving::slots::Slot;
use crate::stage::text::own_words;
use crate::toolkit::tween_resource;
use crate::{Ease, Signal, spawn, with_resource};

/// Slots stand in a grid of this many columns, above a page's other items.
pub(super) const COLUMNS: usize = 3;
const SLIDE_SECS: f32 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Screen {
    #[default]
    Title,
    Playing,
    Paused,
}

/// Its words are in English, and are translated as they are drawn.
pub(super) enum Item {
    Button(&'static str),
    /// With its value.
    Choice(&'static str, String),
    /// With its volume.
    Volume(&'static str, u8),
    /// With its label.
    Slot(String, Option<Card>),
}

pub(super) struct Page {
    /// The title screen and the menu itself have none.
    pub heading: Option<&'static str>,
    pub items: Vec<Item>,
    pub selected: usize,
}

/// What the menus' scripts hear of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    /// The pointer has moved onto this item.
    Point(usize),
    /// With how far along the item's value the click was, from 0 to 1, if it was on that.
    Click(usize, Option<f32>),
    OpenMenu,
    /// Not by the menu, but such as by leaving full screen in the system's own way.
    SettingsChanged,
    GameEnded,
}

/// What was done to an item.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Confirm,
    Less,
    More,
    To(f32),
    /// Nothing was done to it, but the page must be made again.
    Refresh,
}

/// What a menu's script cannot do by itself.
pub(super) enum Order {
    NewGame,
    /// With the slot's name.
    Save(String),
    Load(Slot),
    ListSlots,
    Apply(Settings),
    /// With the language's index.
    ChangeLanguage(usize),
    /// Lets this volume be heard.
    Beep(u8),
    LeaveGame,
    Quit,
}

/// The resource that the menus' scripts and the shell share.
#[derive(Default)]
pub(super) struct Menus {
    pub screen: Screen,
    pub page: Option<Page>,
    /// How far the page has come in, from 0 to 1.
    pub arrival: f32,
    /// How much of the black between two screens there is.
    pub curtain: f32,
    /// One of our own words, and its cause if it tells of a failure.
    pub notice: Option<(&'static str, String)>,

    pub settings: Settings,
    /// The codes of the game's languages.
    pub languages: Vec<String>,
    /// The index of the one in use.
    pub language: usize,
    /// What the last [`Order::ListSlots`] found.
    pub cards: Vec<Card>,
    pub can_save: bool,
    pub can_quit: bool,

    pub actions: Signal<Action>,
    pub order: Option<Order>,
    /// Emitted with whether the order was carried out.
    pub replies: Signal<bool>,
}

pub(super) fn with_menus<O>(access: impl FnOnce(&mut Menus) -> O) -> O {
    with_resource(access)
}

pub(super) async fn next_action() -> Action {
    with_menus(|menus| menus.actions.next()).await
}

/// Has the shell do something between two ticks, and returns whether it could.
pub(super) async fn order(order: Order) -> bool {
    let reply = with_menus(|menus| {
        menus.order = Some(order);
        menus.replies.next()
    });
    reply.await
}

/// Shows a page until the player does something to an item, or backs out.
///
/// `selected` is where the cursor starts, and where it ends.
pub(super) async fn ask<T>(
    heading: Option<&'static str>,
    entries: Vec<(Item, T)>,
    selected: &mut usize,
) -> Option<(T, Turn)> {
    let (items, mut values): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    let page = Page { heading, selected: (*selected).min(items.len() - 1), items };
    let old = with_menus(|menus| menus.page.replace(page));
    if old.is_none_or(|old| old.heading != heading) {
        with_menus(|menus| menus.arrival = 0.0);
        let arrival = tween_resource(|menus: &mut Menus| &mut menus.arrival);
        spawn(arrival.to(1.0).over(SLIDE_SECS).ease(Ease::OutQuad));
    }
    loop {
        let action = next_action().await;
        if action == Action::Back {
            return None;
        }
        let turn = with_menus(|menus| {
            let page = menus.page.as_mut()?;
            let turn = page.react(action);
            *selected = page.selected;
            turn
        });
        if let Some(turn) = turn {
            return Some((values.swap_remove(*selected), turn));
        }
    }
}

impl Page {
    pub fn slot_count(&self) -> usize {
        self.items.iter().filter(|item| matches!(item, Item::Slot(..))).count()
    }

    /// Moves the cursor, and says what was done to its item, if anything.
    fn react(&mut self, action: Action) -> Option<Turn> {
        let (count, slots, at) = (self.items.len(), self.slot_count(), self.selected);
        let is_setting = matches!(self.items[at], Item::Choice(..) | Item::Volume(..));
        self.selected = match action {
            Action::Confirm => return Some(Turn::Confirm),
            Action::SettingsChanged if self.heading == Some(own_words::SETTINGS) => {
                return Some(Turn::Refresh);
            }
            Action::Left if is_setting => return Some(Turn::Less),
            Action::Right if is_setting => return Some(Turn::More),
            Action::Left if at < slots => (at + slots - 1) % slots,
            Action::Right if at < slots => (at + 1) % slots,
            Action::Up if at < slots => at.checked_sub(COLUMNS).unwrap_or(count - 1),
            Action::Down if at / COLUMNS < slots.saturating_sub(1) / COLUMNS => {
                (at + COLUMNS).min(slots - 1)
            }
            Action::Down if at < slots => slots % count,
            Action::Up => (at + count - 1) % count,
            Action::Down => (at + 1) % count,
            Action::Point(item) if item < count => item,
            Action::Click(item, share) if item < count => {
                self.selected = item;
                return Some(share.map_or(Turn::Confirm, Turn::To));
            }
            _ => at,
        };
        None
    }
}
