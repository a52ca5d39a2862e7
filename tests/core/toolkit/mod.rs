//! `downstage::toolkit`.

mod access;
mod control;
mod frame_jobs;
mod repeats;
mod resource_tweens;
mod routes;
mod semaphore;
