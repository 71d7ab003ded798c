//! Cover for a whole level, a row at a time: each direction is the maximum of some shifted rows of
//! heights, which the compiler turns into vector code.

use super::{Cover, CoverRing, Direction, stance};
use crate::{
    grid::{Cell, Layer},
    sight::{Sight, eye::Height},
};
use fearless_simd::dispatch;

const BAND_ROWS: usize = 64;

/// The tops of a band of rows and all within reach of it. Outside the level they are very low.
struct Tops {
    values: Vec<Height>,
    first: Cell,
    stride: usize,
}

impl Tops {
    fn read(&mut self, sight: &Sight, first_row: i32, reach: i32) {
        self.first = Cell::new(-reach, first_row - reach);
        self.stride = sight.size().width() + 2 * reach as usize;
        self.values.clear();
        self.values.resize(self.stride * (BAND_ROWS + 2 * reach as usize), Height::MIN);
        let rows = (self.first.y..).zip(self.values.chunks_mut(self.stride));
        for (y, row) in rows.filter(|&(y, _)| sight.size().contains(Cell::new(0, y))) {
            for (x, top) in (0..).zip(&mut row[reach as usize..][..sight.size().width()]) {
                *top = sight.column(Cell::new(x, y)).top;
            }
        }
    }

    #[inline(always)]
    fn from(&self, cell: Cell) -> &[Height] {
        &self.values
            [(cell.y - self.first.y) as usize * self.stride + (cell.x - self.first.x) as usize..]
    }
}

pub(super) fn cover_layer(sight: &Sight, reach: i32) -> Layer<CoverRing> {
    let width = sight.size().width();
    let scratch = || {
        (
            Tops { values: Vec::new(), first: Cell::default(), stride: 0 },
            vec![0; width],
            vec![0; width],
        )
    };
    Layer::from_bands(sight.size(), BAND_ROWS, scratch, |(tops, grounds, highest), band, out| {
        let first_row = (band * BAND_ROWS) as i32;
        tops.read(sight, first_row, reach);
        for y in first_row..first_row + (out.len() / width) as i32 {
            if let Some(relief) = &sight.relief {
                (0..)
                    .zip(&mut *grounds)
                    .for_each(|(x, ground)| *ground = relief.at(Cell::new(x, y)).ground);
            }
            let rings = out.push_repeated(CoverRing::default(), width);
            dispatch!(sight.simd, _ => for direction in Direction::ALL {
                highest_towards(sight, tops, Cell::new(0, y), (direction, reach), highest);
                for ((ring, &highest), &ground) in rings.iter_mut().zip(&*highest).zip(&*grounds) {
                    let hides = |cover| u16::from(highest >= ground + stance(cover));
                    ring.0 |= (hides(Cover::Low) + hides(Cover::Full)) << (2 * direction as u16);
                }
            });
            for (x, ring) in (0..).zip(rings) {
                ring.0 *= u16::from(sight.walkable.get(Cell::new(x, y)));
            }
        }
    })
}

#[inline(always)]
fn highest_towards(
    sight: &Sight,
    tops: &Tops,
    first: Cell,
    (direction, reach): (Direction, i32),
    highest: &mut [Height],
) {
    let [dx, dy] = direction.step();
    highest.fill(Height::MIN);
    for next in (1..=reach).map(|steps| first.offset(steps * dx, steps * dy)) {
        let beside =
            if dx * dy == 0 { [next; 2] } else { [next.offset(-dx, 0), next.offset(0, -dy)] };
        let beside = tops.from(beside[0]).iter().zip(tops.from(beside[1]));
        for ((highest, &top), (&one, &other)) in highest.iter_mut().zip(tops.from(next)).zip(beside)
        {
            *highest = top.max(*highest).max(sight.options.corners.deciding([one, other]));
        }
    }
}
