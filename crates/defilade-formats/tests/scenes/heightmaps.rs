use crate::*;

const GREYS: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

fn scaled(change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    with(|options| {
        options.height_scale = Some(255.0);
        change(options);
    })
}

fn raw16(greys: &[u16], encode: fn(u16) -> [u8; 2]) -> Vec<u8> {
    greys.iter().copied().flat_map(encode).collect()
}

#[test]
fn every_encoding_gives_the_same_level() {
    let wide = GREYS.map(|grey| u16::from(grey) * 257);
    let options = scaled(|_| {});
    let deep = image::ImageBuffer::<image::Luma<u16>, _>::from_vec(3, 3, wide.to_vec()).unwrap();
    let expected = read(grey_png(3, &GREYS), Format::Image, &options).unwrap();
    assert_eq!(heights(&expected), [2.0, 3.0, 5.0, 6.0]);
    let folder = Folder::new();
    for (name, bytes) in [
        ("a.png", png(deep)),
        ("b.r8", GREYS.to_vec()),
        ("c.raw", GREYS.to_vec()),
        ("d.r16", raw16(&wide, u16::to_le_bytes)),
        ("e.raw", raw16(&wide, u16::to_le_bytes)),
    ] {
        assert!(folder.write(name, bytes).read(name, &options).as_ref() == Ok(&expected), "{name}");
    }
    let doubled = with(|options| options.height_scale = Some(2.0));
    assert!(
        read("0,0.5,1\n1.5,2,2.5\n3,3.5,4", Format::Csv, &doubled)
            .is_ok_and(|level| level == expected)
    );
}

#[test]
fn the_wrong_byte_order_is_noticed() {
    let greys = Vec::from_iter((0..16).map(|i| 1000 + i * 100));
    let bytes = raw16(&greys, u16::to_be_bytes);
    assert_says(&read(&bytes, Format::Raw16, &plain()).unwrap_err(), &["add --big-endian"]);
    let options =
        with(|options| (options.big_endian, options.height_scale) = (true, Some(65535.0)));
    let level = read(&bytes, Format::Raw16, &options).unwrap();
    assert_eq!(heights(&level)[..2], [1250.0, 1350.0]);
    assert!(!level.warnings.concat().contains("endian"));
}

#[test]
fn a_raw_file_that_is_not_square_needs_its_size() {
    let sized = |size| read([0; 12], Format::Raw, &with(|options| options.raw_size = size));
    assert_says(&sized(None).unwrap_err(), &["12 bytes", "--raw-size WIDTH,HEIGHT"]);
    assert_eq!(drawn(&sized(Some([3, 2])).unwrap()), "..");
    assert_eq!(drawn(&sized(Some([6, 2])).unwrap()), ".....");
    assert_says(&sized(Some([usize::MAX, 2])).unwrap_err(), &["12 bytes"]);
}

#[test]
fn the_side_of_a_sample_decides_the_slope_and_the_cell_size_resamples() {
    let ramp = |scale, cell_size| {
        let options = scaled(|options| (options.scale, options.cell_size) = (scale, cell_size));
        read(grey_png(4, &[0, 2, 4, 6].repeat(2)), Format::Image, &options).unwrap()
    };
    let steep = ramp(None, None);
    assert!(drawn(&steep).ends_with("///"));
    for gentle in [ramp(Some(4.0), None), ramp(None, Some(4.0))] {
        assert_eq!((&*drawn(&gentle), gentle.terrain.cell_size()), ("...", 4.0));
    }
    assert_eq!(heights(&ramp(Some(4.0), Some(2.0)))[..6], [0.5, 1.5, 2.5, 3.5, 4.5, 5.5]);
}

#[test]
fn water_stops_a_walker_and_carries_a_boat() {
    let shore = |draft| {
        let options = scaled(|options| {
            (options.cell_size, options.water_level) = (Some(4.0), Some(3.0));
            options.agent.draft = draft;
        });
        drawn(&read(grey_png(5, &[0, 1, 2, 3, 4].repeat(2)), Format::Image, &options).unwrap())
    };
    assert_eq!([shore(None), shore(Some(2.0))], ["~~..", ".~~~"]);
}

#[test]
fn an_image_of_many_greys_read_as_a_plan_suggests_heights() {
    let hill = grey_png(16, &Vec::from_iter(0..=255));
    assert_warns(&read(hill, Format::Image, &plain()).unwrap(), &["--heightmap"]);
    let plan = grey_png(4, &[0, 90, 200, 255]);
    assert_eq!(read(plan, Format::Image, &plain()).unwrap().warnings, [""; 0]);
}

/// From 0 to 1. Each number gives other hills.
fn hills([width, height]: [usize; 2], number: usize) -> Vec<f32> {
    let pace = 0.03 + 0.02 * number as f32;
    let at = |x: f32, y: f32| {
        0.5 + 0.3 * (pace * x + 1.0).sin() * (0.8 * pace * y).cos()
            + 0.15 * (0.021 * (x + 2.0 * y)).sin()
    };
    (0..width * height).map(|index| at((index % width) as f32, (index / width) as f32)).collect()
}

fn as_raw16(heights: &[f32]) -> Vec<u8> {
    heights.iter().flat_map(|height| ((height * 65535.0) as u16).to_le_bytes()).collect()
}

#[test]
fn a_raw_file_whose_length_only_happens_to_fit_a_square_needs_its_size() {
    for number in 0..4 {
        let floats = hills([128, 128], number).into_iter().flat_map(f32::to_le_bytes).collect();
        let oblong = [[256, 128], [256, 64], [64, 256], [144, 64], [100, 400]];
        let oblong = oblong.map(|size| (size, as_raw16(&hills(size, number))));
        for (size, bytes) in oblong.into_iter().chain([([128, 128], floats)]) {
            assert_says(&read(&bytes, Format::Raw, &plain()).unwrap_err(), &["--raw-size"]);
            let options =
                with(|options| (options.raw_size, options.height_scale) = (Some(size), Some(1.0)));
            let level = read(&bytes, Format::Raw, &options).unwrap();
            let made = hills(size, number);
            let is_mean = |cell: Cell| {
                let first = cell.y as usize * size[0] + cell.x as usize;
                let sum: f32 =
                    [0, 1, size[0], size[0] + 1].iter().map(|step| made[first + step]).sum();
                (level.terrain.ground_height(cell).unwrap() - sum / 4.0).abs() < 1e-3
            };
            assert!(level.terrain.size().cells().all(is_mean), "{size:?}");
        }
    }
}

#[test]
fn square_raw_files_open_however_rough_their_ground() {
    let town = |at: usize| f32::from((at % 128) % 16 < 9 && (at / 128) % 12 < 7);
    let noise =
        |at: usize| ((at as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as f32 / 255.0;
    let stripes = |at: usize| (at % 32) as f32 / 32.0;
    let rough = [town, noise, stripes, |_| 0.5].map(|height| (0..128 * 128).map(height).collect());
    for heights in (0..4).map(|number| hills([128, 128], number)).chain(rough) {
        let shallow = Vec::from_iter(heights.iter().map(|height| (height * 255.0) as u8));
        for bytes in [as_raw16(&heights), shallow] {
            assert_eq!(read(bytes, Format::Raw, &plain()).unwrap().terrain.size().width(), 127);
        }
    }
}

#[test]
fn the_wrong_byte_order_is_noticed_on_a_small_island_in_a_flat_sea() {
    let island = hills([128, 128], 0).into_iter().map(|height| (height - 0.85).max(0.0));
    let bytes = as_raw16(&Vec::from_iter(island));
    assert!(read(&bytes, Format::Raw16, &plain()).is_ok());
    let swapped = with(|options| options.big_endian = true);
    assert_says(&read(&bytes, Format::Raw16, &swapped).unwrap_err(), &["leave out --big-endian"]);
}
