//! Positions, angles and sizes mean the same whichever axis is up, and in any unit of length.

use crate::*;

/// A floor of 20 × 20 m at a height of 3 m, round the origin.
fn floor(up: Up, metres_in_unit: f32) -> World {
    let corners = [[-10.0, -10.0], [-10.0, 10.0], [10.0, 10.0], [10.0, -10.0]];
    let place = |[a, b]: [f32; 2]| if up == Up::Y { [a, 3.0, b] } else { [a, -b, 3.0] };
    let vertices = corners.map(|corner| place(corner).map(|metres| metres / metres_in_unit));
    let mut scene = Scene::default();
    scene.up = up;
    scene.scale = metres_in_unit;
    scene.objects.push(Object::new(
        "floor",
        Mesh::new(&vertices, &[[0, 1, 2], [0, 2, 3]]).unwrap(),
        Role::WalkOn,
    ));
    World::bake(&scene, &BakeOptions::default()).unwrap()
}

#[test]
fn answers_are_in_the_coordinates_of_the_level() {
    for (up, metres_in_unit) in [(Up::Y, 1.0), (Up::Z, 1.0), (Up::Y, 0.25), (Up::Z, 0.25)] {
        let mut world = floor(up, metres_in_unit);
        let at = |a: f64, b: f64| [a, b].map(|metres| metres / f64::from(metres_in_unit));
        let route = world.path(at(-4.0, 2.1), at(4.0, 2.1), disc(0.3)).unwrap().unwrap();
        let [a, b] = at(4.0, 2.1);
        let height = 3.0 / f64::from(metres_in_unit);
        let goal = if up == Up::Y { [a, height, b] } else { [a, b, height] };
        assert_eq!((route.length() as f32, route.positions().last()), (8.0, Some(&goal.into())));

        let mut view = View::new();
        let cone = ViewOptions::default().with_facing(45.0).with_cone(40.0);
        world.view(at(0.0, 0.0), 1.7, &cone, &mut view).unwrap();
        assert_eq!(
            [at(5.0, 5.0), at(5.0, -5.0)].map(|position| world.is_in_view(&view, position)),
            [true, false]
        );

        world.add_obstacle(Obstacle::cuboid(at(0.0, 0.0), [12.0, 0.2]).with_angle(45.0)).unwrap();
        let is_free = |position| world.terrain().walkable().get(world.cell(position).unwrap());
        assert_eq!(
            [at(3.1, 3.1), at(3.1, -3.1), at(5.1, 5.1)].map(is_free),
            [false, true, true],
            "{up:?}"
        );
    }
}
