//! A small synthesiser, from which all the examples' sounds come.

use std::f32::consts::TAU;

use downstage::stage::Sound;

use super::paint::noise;

const RATE: f32 = 22_050.0;

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Noise,
}

#[derive(Clone, Default)]
pub struct Clip(Vec<f32>);

/// A note that slides between two pitches as it dies away.
pub fn tone(wave: Wave, [from, to]: [f32; 2], secs: f32, volume: f32) -> Clip {
    let count = if cfg!(test) { 0 } else { (secs * RATE) as usize };
    let mut cycles = 0.0_f32;
    let sample = |index: usize| {
        let share = index as f32 / count as f32;
        cycles += from * (to / from).powf(share) / RATE;
        let whole = cycles as i32;
        let phase = cycles.fract();
        let value = match wave {
            Wave::Sine => (phase * TAU).sin(),
            Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
            Wave::Square => ((phase * TAU).sin() * 4.0).tanh() * 0.5,
            Wave::Noise => {
                2.0 * (noise(whole, 0) * (1.0 - phase) + noise(whole + 1, 0) * phase) - 1.0
            }
        };
        value * volume * (index as f32 / 100.0).min(1.0) * (1.0 - share).powi(2)
    };
    Clip((0..count).map(sample).collect())
}

/// Notes such as `a3` and `c#5`, one a beat. A dash holds the note before it.
pub fn tune(wave: Wave, notes: &str, beat: f32, volume: f32) -> Clip {
    let notes: Vec<_> = notes.split_whitespace().collect();
    let play = |held: &[&str]| {
        let (name, octave) = held[0].split_at(held[0].len() - 1);
        let scale = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
        let step = scale.iter().position(|known| *known == name).expect("a note's name") as f32;
        let octave: f32 = octave.parse().expect("an octave");
        tone(
            wave,
            [440.0 * (octave - 4.0 + (step - 9.0) / 12.0).exp2(); 2],
            beat * held.len() as f32,
            volume,
        )
    };
    notes.chunk_by(|_, next| *next == "-").map(play).fold(Clip::default(), Clip::then)
}

impl Clip {
    pub fn then(mut self, next: Self) -> Self {
        self.0.extend(next.0);
        self
    }

    pub fn with(mut self, other: Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), 0.0);
        for (sample, more) in self.0.iter_mut().zip(other.0) {
            *sample += more;
        }
        self
    }

    pub fn sound(self) -> Sound {
        Sound::new(RATE as u32, self.0.into_iter().map(|sample| [sample; 2]))
    }
}

pub fn rumble(secs: f32) -> Sound {
    tone(Wave::Noise, [500.0, 90.0], secs, 0.6)
        .with(tone(Wave::Sine, [70.0, 35.0], secs, 0.35))
        .sound()
}

pub fn thud() -> Sound {
    tone(Wave::Sine, [150.0, 45.0], 0.25, 0.5)
        .with(tone(Wave::Noise, [2500.0, 300.0], 0.15, 0.35))
        .sound()
}

pub fn blip(pitch: f32) -> Sound {
    tone(Wave::Square, [pitch, pitch * 1.2], 0.07, 0.2).sound()
}

pub fn chime(notes: &str) -> Sound {
    tune(Wave::Triangle, notes, 0.09, 0.35).sound()
}
