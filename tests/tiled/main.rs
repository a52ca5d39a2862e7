//! Tiled maps: how they load, play and look. `pictures.py` compares them with Tiled's own pictures.

mod drawing;
mod game;
mod loading;
mod order;
mod play;
