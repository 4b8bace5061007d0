//! An assembler for the few x86-64 instructions that a kernel needs, with its register allocator.
//!
//! The value whose next use is furthest away gives up its register (Belady, "A study of replacement
//! algorithms for a virtual-storage computer", 1966). The encodings are from volume 2 of Intel's
//! Software Developer's Manual, sections 2.3 and 2.7.

use fearless_simd::Level;

use super::op::{INPUT_TABLES, Op, OpKind, users};
use crate::machine::{MachineCode, Reach};
use crate::rule::Gate;

/// The vector instructions to use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extension {
    Avx2,
    /// With VBMI2.
    Avx512,
}

impl Extension {
    /// A level is proof that the processor has its instructions.
    pub fn of(level: Level) -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        return level.as_avx512().map(|_| Self::Avx512).or(level.as_avx2().map(|_| Self::Avx2));
        #[cfg(not(target_arch = "x86_64"))]
        return Some(level).and(None);
    }

    /// Words in a vector.
    pub fn lanes(self) -> usize {
        if self == Self::Avx2 { 8 } else { 16 }
    }

    fn registers(self) -> usize {
        if self == Self::Avx2 { 16 } else { 32 }
    }
}

/// The buffers, in the order of the function's arguments.
const INPUT: usize = 0;
const OUTPUT: usize = 1;
const SPILL: usize = 2;
/// They come in rdi, rsi and rdx, and the stride in rcx.
const POINTERS: [u8; 3] = [7, 6, 2];
const STRIDE: u8 = 1;

/// An instruction's map, its prefix, its W bit and its opcode.
type Opcode = (u8, u8, u8, u8);
const VMOVUPS_IN: Opcode = (1, 0, 0, 0x10);
const VMOVUPS_OUT: Opcode = (1, 0, 0, 0x11);
const VPCMPEQD: Opcode = (1, 1, 0, 0x76);
const VPAND: Opcode = (1, 1, 0, 0xdb);
const VPANDN: Opcode = (1, 1, 0, 0xdf);
const VPOR: Opcode = (1, 1, 0, 0xeb);
const VPXOR: Opcode = (1, 1, 0, 0xef);
const SHIFT_32: Opcode = (1, 1, 0, 0x72);
const SHIFT_64: Opcode = (1, 1, 1, 0x73);
const VALIGNQ: Opcode = (3, 1, 1, 0x03);
const VPALIGNR: Opcode = (3, 1, 0, 0x0f);
const VPTERNLOGD: Opcode = (3, 1, 0, 0x25);
const VPERM2I128: Opcode = (3, 1, 0, 0x46);
const VPSHLDD: Opcode = (3, 1, 0, 0x71);
const VZEROUPPER_AND_RET: [u8; 4] = [0xc5, 0xf8, 0x77, 0xc3];

#[derive(Clone, Copy)]
enum Operand {
    Register(u8),
    Memory { buffer: usize, word: usize },
}

struct Assembler {
    extension: Extension,
    code: Vec<u8>,
    /// The row that each buffer's pointer is at.
    rows: [usize; 3],
    reaches: [Reach; 3],
    /// For each value, the operations still to take it, the next one last.
    users: Vec<Vec<usize>>,
    /// The value that each register last got.
    registers: Vec<Option<usize>>,
    /// The same for each vector of the spill area.
    spilled: Vec<usize>,
}

pub fn assemble(extension: Extension, ops: &[Op]) -> Option<MachineCode> {
    let mut assembler = Assembler {
        extension,
        code: Vec::new(),
        rows: [0; 3],
        reaches: Default::default(),
        users: users(ops),
        registers: vec![None; extension.registers()],
        spilled: Vec::new(),
    };
    for (number, op) in ops.iter().enumerate() {
        if op.is_store() || assembler.is_needed(number) {
            assembler.add(number, op);
        }
    }
    assembler.code.extend(VZEROUPPER_AND_RET);
    MachineCode::load(&assembler.code, assembler.reaches)
}

impl Assembler {
    fn add(&mut self, number: usize, op: &Op) {
        use Operand::Register;
        let inputs = Vec::from_iter(op.inputs.iter().map(|&input| self.in_register(input)));
        op.inputs.iter().for_each(|&input| _ = self.users[input].pop());
        if let OpKind::Store { row, word } = op.kind {
            let place = self.at_row(OUTPUT, row, word);
            return self.emit(VMOVUPS_OUT, inputs[0], 0, place, None);
        }
        let dying = op.inputs.iter().position(|&input| !self.is_needed(input));
        let to = dying.map_or_else(|| self.free_register(&inputs), |place| inputs[place]);
        self.registers[usize::from(to)] = Some(number);
        let (opcode, [first, second], immediate) = match op.kind {
            OpKind::Store { .. } => unreachable!("it was done above"),
            OpKind::Load { row, word } => {
                let place = self.at_row(INPUT, row, word);
                return self.emit(VMOVUPS_IN, to, 0, place, None);
            }
            OpKind::Shift { lane_bits, up } => {
                let opcode = if lane_bits == 32 { SHIFT_32 } else { SHIFT_64 };
                let (direction, bits) = (if up > 0 { 6 } else { 2 }, Some(up.unsigned_abs()));
                return self.emit(opcode, direction, to, Register(inputs[0]), bits);
            }
            OpKind::Ternary(table) => return self.ternary(table, to, &inputs),
            OpKind::Ones => (VPCMPEQD, [to, to], None),
            OpKind::Gate(Gate::AndNot) => (VPANDN, [inputs[1], inputs[0]], None),
            OpKind::Gate(Gate::And) => (VPAND, [inputs[0], inputs[1]], None),
            OpKind::Gate(Gate::Or) => (VPOR, [inputs[0], inputs[1]], None),
            OpKind::Gate(Gate::Xor) => (VPXOR, [inputs[0], inputs[1]], None),
            OpKind::Funnel(bits) => (VPSHLDD, [inputs[0], inputs[1]], Some(bits)),
            OpKind::AlignLanes(first) => (VALIGNQ, [inputs[0], inputs[1]], Some(first)),
            OpKind::AlignInHalves => (VPALIGNR, [inputs[0], inputs[1]], Some(8)),
            OpKind::InnerHalves => (VPERM2I128, [inputs[0], inputs[1]], Some(0x21)),
        };
        self.emit(opcode, to, first, Register(second), immediate);
    }

    /// The instruction writes over its first operand, so the inputs are put in an order to suit.
    fn ternary(&mut self, table: u8, to: u8, inputs: &[u8]) {
        let mut inputs = inputs.to_vec();
        if inputs.len() == 3 && !inputs.contains(&to) {
            self.emit(VMOVUPS_IN, to, 0, Operand::Register(inputs[0]), None);
            inputs[0] = to;
        }
        let mut operands = [to; 3];
        let others = inputs.iter().filter(|&&input| input != to);
        operands[1..].iter_mut().zip(others).for_each(|(operand, &input)| *operand = input);
        let entry = |row: u8| {
            let is_set = |input: &u8| {
                let place = operands.iter().position(|operand| operand == input);
                place.map_or(0, |place| INPUT_TABLES[place] >> row & 1)
            };
            let old_row: u8 = inputs.iter().zip([4, 2, 1]).map(|(it, bit)| is_set(it) * bit).sum();
            (table >> old_row & 1) << row
        };
        let table = Some((0..8).map(entry).sum());
        self.emit(VPTERNLOGD, to, operands[1], Operand::Register(operands[2]), table);
    }

    fn is_needed(&self, value: usize) -> bool {
        !self.users[value].is_empty()
    }

    fn in_register(&mut self, value: usize) -> u8 {
        if let Some(register) = self.registers.iter().position(|&it| it == Some(value)) {
            return register as u8;
        }
        // The operation's other inputs are the next to be used, so none of them is given up.
        let register = self.free_register(&[]);
        let place = self.spill_place(value);
        self.emit(VMOVUPS_IN, register, 0, place, None);
        self.registers[usize::from(register)] = Some(value);
        register
    }

    fn free_register(&mut self, spared: &[u8]) -> u8 {
        let next_use = |&register: &u8| {
            let value = self.registers[usize::from(register)];
            value.and_then(|value| self.users[value].last().copied()).unwrap_or(usize::MAX)
        };
        let candidates = (0..self.registers.len() as u8).filter(|it| !spared.contains(it));
        let register = candidates.max_by_key(next_use).expect("few are spared");
        let value = self.registers[usize::from(register)].take();
        if let Some(value) = value.filter(|it| self.is_needed(*it) && !self.spilled.contains(it)) {
            match self.spilled.iter().position(|&old| !self.is_needed(old)) {
                Some(vacant) => self.spilled[vacant] = value,
                None => self.spilled.push(value),
            }
            let place = self.spill_place(value);
            self.emit(VMOVUPS_OUT, register, 0, place, None);
        }
        register
    }

    fn spill_place(&mut self, value: usize) -> Operand {
        let vector = self.spilled.iter().position(|&it| it == value).expect("it was spilled");
        self.at_row(SPILL, 0, vector * self.extension.lanes())
    }

    /// Moves a buffer's pointer to a row.
    fn at_row(&mut self, buffer: usize, row: usize, word: usize) -> Operand {
        const ADD: u8 = 0x01;
        const SUB: u8 = 0x29;
        let from = std::mem::replace(&mut self.rows[buffer], row);
        let opcode = if row > from { ADD } else { SUB };
        for _ in 0..row.abs_diff(from) {
            self.code.extend([0x48, opcode, 0xc0 | STRIDE << 3 | POINTERS[buffer]]);
        }
        let Reach { rows, words } = &mut self.reaches[buffer];
        (*rows, *words) = (row.max(*rows), (word + self.extension.lanes()).max(*words));
        Operand::Memory { buffer, word }
    }

    /// One instruction on whole vectors, with its operands by their fields: reg, vvvv and r/m.
    fn emit(&mut self, opcode: Opcode, reg: u8, vvvv: u8, operand: Operand, immediate: Option<u8>) {
        let (map, prefix, w, opcode) = opcode;
        let (mode, rm) = match operand {
            Operand::Register(register) => (0b11, register),
            Operand::Memory { buffer, .. } => (0b10, POINTERS[buffer]),
        };
        // The prefixes hold the high bits of register numbers inverted.
        let high = |register: u8, bit: u8| !register >> bit & 1;
        let first = high(reg, 3) << 7 | high(rm, 4) << 6 | high(rm, 3) << 5 | map;
        let second = w << 7 | (!vvvv & 15) << 3 | 1 << 2 | prefix;
        match self.extension {
            Extension::Avx2 => self.code.extend([0xc4, first, second]),
            Extension::Avx512 => self.code.extend([
                0x62,
                first | high(reg, 4) << 4,
                second,
                0x40 | high(vvvv, 4) << 3,
            ]),
        }
        self.code.extend([opcode, mode << 6 | (reg & 7) << 3 | rm & 7]);
        if let Operand::Memory { word, .. } = operand {
            self.code.extend((4 * word as u32).to_le_bytes());
        }
        self.code.extend(immediate);
    }
}
