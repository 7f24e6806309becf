//! What each Lua machine accepts, less the margin that the legaliser's own code and the host need.

use crate::base::Target;

/// A size is counted in nodes of the tree, each of which takes at most four instructions.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Locals in scope in one function. With `temporaries`, they must fit the machine's registers.
    pub locals: usize,
    /// Registers that one statement needs beyond the locals.
    pub temporaries: usize,
    /// Parameters, arguments or results. The code generator must keep to this one itself.
    pub values: usize,
    pub upvalues: usize,
    /// Locals that one closure may capture from a function that has too many of them.
    pub imports: usize,
    /// Levels of recursion in Lua's parser, in all.
    pub levels: usize,
    /// Of those, the levels in one statement.
    pub statement_levels: usize,
    /// Nested blocks in one function. Each may take two levels in the end.
    pub blocks: usize,
    /// The size of one function. It also bounds jumps, labels, constants, closures and declarations.
    pub size: usize,
}

/// The locals that a `for` loop takes.
pub const FOR_LOCALS: usize = 4;
/// A `for` loop counts as this many blocks, which bounds the locals of a nest of them.
pub const FOR_BLOCKS: usize = 6;
/// A statement that makes a closure may declare this many locals on top of the closure's imports.
pub const BESIDE_IMPORTS: usize = 4;

impl Limits {
    pub fn of(target: Target) -> Self {
        match target {
            // 200 locals, 254 registers, 255 upvalues, 200 levels, jumps of 131,070 instructions, 32,767 labels.
            Target::Lua53 => Self {
                locals: 180,
                temporaries: 68,
                values: 64,
                upvalues: 252,
                imports: 76,
                levels: 146,
                statement_levels: 40,
                blocks: 48,
                size: 30_000,
            },
            // 249 registers, of which each call takes one more than above; 60 upvalues; jumps of 32,766 instructions.
            Target::LuaJit => Self { locals: 140, upvalues: 57, imports: 40, size: 8000, ..Self::of(Target::Lua53) },
        }
    }

    pub fn statement_size(&self) -> usize {
        self.size / 16
    }

    /// The size of each part of a function that is split.
    pub fn part_size(&self) -> usize {
        self.size / 4
    }

    /// The locals that long-lived variables must leave free, so that any statement can still be placed.
    pub fn working_locals(&self) -> usize {
        (self.imports + BESIDE_IMPORTS).max(self.values) + FOR_LOCALS * (self.blocks / FOR_BLOCKS)
    }
}
