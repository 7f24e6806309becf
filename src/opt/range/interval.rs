//! Arithmetic on ranges of integers.

use crate::mid::Op;

/// Ends are wide, so that a result can show that it may not fit 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

/// No string or array is this long.
const LONGEST: i128 = 1 << 48;

impl Default for Interval {
    fn default() -> Self {
        Self::ANY
    }
}

impl Interval {
    /// Also stands for a value that is not an integer.
    pub const ANY: Interval = Interval::new(i64::MIN as i128, i64::MAX as i128);
    pub const NONE: Interval = Interval::new(Self::ANY.high, Self::ANY.low);
    pub const INT32: Interval = Interval::new(i32::MIN as i128, i32::MAX as i128);
    pub const INDEX: Interval = Interval::new(0, LONGEST);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub fn exactly(value: i64) -> Self {
        Self::new(value.into(), value.into())
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn is_natural(self) -> bool {
        self.low >= 0
    }

    pub fn is_within(self, other: Interval) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub fn fits(self) -> bool {
        self.is_within(Self::ANY)
    }

    pub fn contains(self, value: i64) -> bool {
        Self::exactly(value).is_within(self)
    }

    pub fn join(self, other: Interval) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn meet(self, other: Interval) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    pub fn without(self, value: i64) -> Self {
        let value = i128::from(value);
        Self::new(self.low + i128::from(self.low == value), self.high - i128::from(self.high == value))
    }

    fn corners(self, other: Interval, combine: impl Fn(i128, i128) -> i128) -> Self {
        let ends = [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)];
        let values = ends.map(|(a, b)| combine(a, b));
        Self::new(values.into_iter().fold(i128::MAX, i128::min), values.into_iter().fold(i128::MIN, i128::max))
    }

    fn magnitude(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    /// The mathematical result of an operation, before it wraps or raises.
    pub fn exact_result(op: Op, a: Interval, b: Interval) -> Interval {
        let naturals = a.is_natural() && b.is_natural();
        let distances = b.is_within(Self::new(0, 62));
        match op {
            Op::Add | Op::AddChecked => a.corners(b, |a, b| a + b),
            Op::Sub | Op::SubChecked => a.corners(b, |a, b| a - b),
            Op::Mul | Op::MulChecked => a.corners(b, |a, b| a * b),
            Op::Div | Op::DivChecked if b.low > 0 => a.corners(b, i128::div_euclid),
            Op::QuotChecked if b.low > 0 => a.corners(b, |a, b| a / b),
            Op::Div | Op::DivChecked | Op::QuotChecked if naturals => Self::new(0, a.high),
            Op::Mod | Op::ModChecked | Op::RemChecked if naturals => Self::new(0, a.high.min(b.high - 1).max(0)),
            Op::Mod | Op::ModChecked if b.is_natural() => Self::new(0, (b.high - 1).max(0)),
            Op::Mod | Op::ModChecked | Op::RemChecked => Self::new(-b.magnitude(), b.magnitude()).meet(Self::ANY),
            Op::And if naturals => Self::new(0, a.high.min(b.high)),
            Op::And if a.is_natural() || b.is_natural() => Self::new(0, if a.is_natural() { a.high } else { b.high }),
            Op::Or | Op::Xor if naturals => {
                Self::new(0, (a.high.max(b.high) as u128 + 1).next_power_of_two() as i128 - 1)
            }
            Op::ShiftLeft if naturals && distances => a.corners(b, |a, b| a << b),
            Op::ShiftRight if naturals => Self::new(0, a.high >> b.low.min(63)),
            Op::ShiftRight if b.low > 0 => Self::new(0, i128::from(u64::MAX) >> b.low.min(64)),
            Op::Present | Op::Payload => a,
            Op::ShiftRight32 if naturals => Self::new(0, a.high >> b.low.min(31)),
            Op::ShiftRight32 if b.low > 0 => Self::new(0, i128::from(u32::MAX) >> b.low.min(31)),
            Op::Low32 | Op::Wrap32 if a.is_within(Self::INT32) => a,
            Op::ShiftLeft32 | Op::ShiftRight32 | Op::ShiftRightSigned32 | Op::Mul32 | Op::Low32 | Op::Wrap32 => {
                Self::INT32
            }
            Op::Length | Op::StringSize => Self::INDEX,
            Op::Byte | Op::ByteChecked => Self::new(0, 255),
            _ => Self::ANY,
        }
    }
}
