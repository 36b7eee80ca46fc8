//! A value in eight bytes: a number, or something else hidden in the bits of a NaN.
//! So arithmetic needs no type test. It runs on the raw bits, and looks closer only if the result is NaN.

const BOOL: u64 = 0xFFF9;
const UNIT: u64 = 0xFFFA;
pub const NUMERAL: u64 = 0xFFFB;
const TEXT: u64 = 0xFFFC;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Value(pub u64);

pub enum Unpacked {
    Number(f64),
    Bool(bool),
    /// A text of one UTF-16 unit.
    Unit(u16),
    /// A text that was typed into a slot and spells this number.
    Numeral(i32),
    /// A text on the heap.
    Text(u32),
}

impl Value {
    /// The heap's first text is the empty one.
    pub const EMPTY: Self = Self::text(0);
    pub const ZERO: Self = Self(0);

    const fn tagged(tag: u64, payload: u32) -> Self {
        Self(tag << 48 | payload as u64)
    }

    pub const fn unit(unit: u16) -> Self {
        Self::tagged(UNIT, unit as u32)
    }

    pub const fn numeral(number: i32) -> Self {
        Self::tagged(NUMERAL, number as u32)
    }

    pub const fn text(handle: u32) -> Self {
        Self::tagged(TEXT, handle)
    }

    /// The number, or some NaN if it is anything else.
    #[inline(always)]
    pub fn raw(self) -> f64 {
        f64::from_bits(self.0)
    }

    /// The same, but a numeral counts as its number.
    #[inline(always)]
    pub fn quick(self) -> f64 {
        if self.0 >> 48 == NUMERAL { f64::from(self.0 as i32) } else { self.raw() }
    }

    /// For the result of arithmetic that is known not to be NaN.
    #[inline(always)]
    pub fn real(number: f64) -> Self {
        Self(number.to_bits())
    }

    #[inline(always)]
    pub fn handle(self) -> Option<u32> {
        (self.0 >> 48 == TEXT).then_some(self.0 as u32)
    }

    #[inline(always)]
    pub fn unpack(self) -> Unpacked {
        match self.0 >> 48 {
            BOOL => Unpacked::Bool(self.0 & 1 == 1),
            UNIT => Unpacked::Unit(self.0 as u16),
            NUMERAL => Unpacked::Numeral(self.0 as i32),
            TEXT => Unpacked::Text(self.0 as u32),
            _ => Unpacked::Number(self.raw()),
        }
    }

    pub fn as_number(self) -> Option<f64> {
        (self.0 >> 48 < BOOL).then_some(self.raw())
    }

    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub fn is_numeral(self) -> bool {
        self.0 >> 48 == NUMERAL
    }

    pub fn is_text(self) -> bool {
        self.0 >> 48 > BOOL
    }
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(number: f64) -> Self {
        Self::real(if number.is_nan() { f64::NAN } else { number })
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(flag: bool) -> Self {
        Self::tagged(BOOL, flag.into())
    }
}

impl From<usize> for Value {
    #[inline(always)]
    fn from(count: usize) -> Self {
        Self::real(count as i64 as f64)
    }
}

impl From<u64> for Value {
    fn from(count: u64) -> Self {
        Self::real(count as f64)
    }
}
