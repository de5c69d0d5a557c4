//! One line of text: its width, and its pixels.

use super::image::{Image, Rgb};
use ab_glyph::{Font, FontRef, Glyph, PxScale, ScaleFont, point};
use glam::DVec2;
use std::string::String;
use std::sync::LazyLock;
use std::vec::Vec;

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(dejavu::sans::regular()).expect("DejaVu Sans is a font")
});

/// More characters than any picture has room for.
const LONGEST: usize = 1000;

/// Which point of a line of text is at its position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Anchor {
    #[default]
    Start,
    Middle,
    End,
    /// The middle, with the text running upwards.
    Upright,
}

/// A line of text, centred vertically on its position.
#[derive(Clone, Debug)]
pub struct Text {
    pub words: String,
    /// The em, in pixels.
    pub size: f64,
    pub color: Rgb,
    pub position: DVec2,
    pub anchor: Anchor,
}

impl Text {
    /// The words on one line, cut short with an ellipsis if they are wider than `room`.
    pub fn new(words: &str, size: f64, color: Rgb, room: f64) -> Self {
        // XML cannot hold most control characters, nor the last two of the basic plane.
        let blank = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        let words = words.chars().take(LONGEST).map(|c| if blank(c) { ' ' } else { c }).collect();
        let mut text = Self { words, size, color, position: DVec2::ZERO, anchor: Anchor::Start };
        let (glyphs, width) = text.layout();
        if width > room {
            let fit = glyphs.iter().filter(|glyph| f64::from(glyph.position.x) < room - size);
            text.words = text.words.chars().take(fit.count().max(1) - 1).chain(['…']).collect();
        }
        text
    }

    /// The words on as many lines as `room` needs, up to `most`. A line ends after a comma or a
    /// full stop outside brackets if it has one, and else at a space.
    pub fn lines(words: &str, size: f64, color: Rgb, room: f64, most: usize) -> Vec<Self> {
        let whole = |words: &str| Self::new(words, size, color, f64::INFINITY);
        let words = whole(words).words;
        let (mut rest, mut lines) = (words.as_str(), Vec::new());
        while lines.len() + 1 < most && whole(rest).width() > room {
            let starts = rest.match_indices(' ').map(|(at, _)| &rest[..at]);
            let starts: Vec<&str> = starts.take_while(|own| whole(own).width() <= room).collect();
            let is_clause = |start: &&&str| {
                start.ends_with([',', '.'])
                    && start.matches('(').count() == start.matches(')').count()
            };
            let Some(start) = starts.iter().rfind(is_clause).or(starts.last()) else { break };
            lines.push(whole(start));
            rest = &rest[start.len() + 1..];
        }
        lines.push(Self::new(rest, size, color, room));
        lines
    }

    pub fn at(self, position: DVec2, anchor: Anchor) -> Self {
        Self { position, anchor, ..self }
    }

    pub fn width(&self) -> f64 {
        self.layout().1
    }

    fn layout(&self) -> (Vec<Glyph>, f64) {
        let ems = FONT.height_unscaled() / FONT.units_per_em().unwrap_or(1.0);
        let font = FONT.as_scaled(PxScale::from(self.size as f32 * ems));
        let (mut glyphs, mut x) = (Vec::<Glyph>::new(), 0.0);
        for id in self.words.chars().map(|c| font.glyph_id(c)) {
            x += glyphs.last().map_or(0.0, |last| font.kern(last.id, id));
            glyphs.push(id.with_scale_and_position(font.scale(), point(x, 0.0)));
            x += font.h_advance(id);
        }
        (glyphs, x.into())
    }

    pub fn paint(&self, image: &mut Image) {
        let (glyphs, width) = self.layout();
        let start = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle | Anchor::Upright => -width / 2.0,
            Anchor::End => -width,
        };
        let baseline = (0.3 * self.size).round();
        let along = if self.anchor == Anchor::Upright { DVec2::NEG_Y } else { DVec2::X };
        for glyph in glyphs.into_iter().filter_map(|glyph| FONT.outline_glyph(glyph)) {
            let corner = glyph.px_bounds().min;
            let corner =
                DVec2::new(start.round() + f64::from(corner.x), baseline + f64::from(corner.y));
            glyph.draw(|x, y, coverage| {
                let offset = along.rotate(corner + DVec2::new(x.into(), y.into()));
                image.blend(self.position.round() + offset, self.color, coverage);
            });
        }
    }
}

impl Image {
    /// The picture with a line of text below it, which adds up to 36 rows.
    #[must_use]
    pub fn caption(mut self, words: &str) -> Self {
        let (width, top) = (f64::from(self.size.0), f64::from(self.size.1));
        let size = (width / 18.0).clamp(11.0, 18.0).round();
        self.size.1 += 2 * size as u32;
        self.pixels.resize(self.size.0 as usize * self.size.1 as usize, self.background);
        let ink = if self.background[1] < 140 { [230; 3] } else { [30; 3] };
        let text = Text::new(words, size, ink, width - 4.0);
        text.at(DVec2::new(width / 2.0, top + 0.6 * size), Anchor::Middle).paint(&mut self);
        self
    }
}
