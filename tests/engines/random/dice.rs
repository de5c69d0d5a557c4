//! Random choices that are the same on every machine.

/// The generator SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn word(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) >> 32) as u32
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.word() as usize % count
    }

    /// A number from `low` to `high`, with both.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as usize) as i32
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Bits that are often those of a small number, or of one at an end of its type.
    pub fn awkward_word(&mut self) -> u32 {
        match self.below(4) {
            0 => self.pick(&[0, 1, 31, 32, 0xffff, 0x100_0001, 0x7fff_ffff, 0x8000_0000, u32::MAX]),
            1 => self.word(),
            _ => self.between(-4, 9) as u32,
        }
    }
}
