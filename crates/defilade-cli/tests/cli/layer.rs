use crate::sandbox::Sandbox;

#[test]
fn each_layer_has_its_values() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "...#=\n...~\"\n...#.\n");
    for (arguments, expected) in [
        ("walkable", "1,1,1,0,0 1,1,1,0,1 1,1,1,0,1"),
        ("transparent", "1,1,1,0,1 1,1,1,1,0 1,1,1,0,1"),
        ("transparent --eye-height 0.9", "1,1,1,0,0 1,1,1,1,0 1,1,1,0,1"),
        ("height", "0,0,0,0,0 0,0,0,0,0 0,0,0,0,0"),
        ("clearance --cell-size 0.5", "0.5,0.5,0.5,0,0 0.5,1,0.5,0,0.5 0.5,0.5,0.5,0,0.5"),
        ("clearance --space sight", "1,1,1,0,1 1,2,1.4142135,1,0 1,1,1,0,1"),
        ("openness", "1,1,1,0,0 1,0.25,1,0,1 1,1,1,0,1"),
        ("fits --radius 1.5", "0,0,0,0,0 0,1,0,0,0 0,0,0,0,0"),
        ("fits --footprint 2", "1,1,0,0,0 1,1,0,0,0 0,0,0,0,0"),
        ("REGIONS", "1,1,1,0,0 1,1,1,0,2 1,1,1,0,2"),
        ("traffic --between 0,0 --between 2,2", "1,0,0,0,0 0,1,0,0,0 0,0,1,0,0"),
        ("shape", "4,4,4,0,4 4,4,4,4,0 4,4,4,0,4"),
        ("shape --space move", "4,4,4,0,0 4,4,4,0,4 4,4,4,0,4"),
    ] {
        assert_eq!(sandbox.layer(&format!("level.txt {arguments}")), expected, "{arguments}");
    }
}

#[test]
fn an_array_is_rows_by_columns() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("layer ravine.txt regions -o regions.npy");
    assert_eq!([&result["min"], &result["max"]], [0, 3]);
    let bytes = sandbox.read("regions.npy");
    let array = npyz::NpyFile::new(bytes.as_slice()).unwrap();
    assert_eq!(array.shape(), [27, 64]);
    let labels: Vec<u32> = array.into_vec().unwrap();
    assert_eq!([0, 5, 40, 60].map(|x| labels[3 * 64 + x]), [0, 1, 2, 3]);
}

#[test]
fn the_picture_of_a_mask_reads_back_as_the_level() {
    let sandbox = Sandbox::new();
    sandbox.stdout("layer outpost.txt walkable -o mask.png");
    sandbox.stdout("layer outpost.txt walkable -o direct.csv");
    sandbox.stdout("layer mask.png walkable -o read.csv");
    sandbox.stdout("layer mask.png walkable -o inverted.csv --invert");
    assert_eq!(sandbox.text("read.csv"), sandbox.text("direct.csv"));
    let swapped =
        sandbox.text("inverted.csv").replace('0', "x").replace('1', "0").replace('x', "1");
    assert_eq!(swapped, sandbox.text("direct.csv"));
}
