//! Links from one node to another, which its extra `to` names.

use super::{document::Node, extras};
use crate::mesh::{Casting, marks::stated};
use defilade_core::{LinkPlan, Mark, Mesh, Object, Place, Role};
use glam::DMat4;
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct NodeLinks<'a> {
    /// `None` for a name that several nodes have.
    places: HashMap<&'a str, Option<Place>>,
    starts: Vec<Start<'a>>,
    endless: Vec<&'a str>,
}

struct Start<'a> {
    name: &'a str,
    place: Place,
    to: String,
    plan: LinkPlan,
}

impl<'a> NodeLinks<'a> {
    pub(super) fn look_at(&mut self, node: &'a Node, transform: DMat4, casting: &mut Casting) {
        let place = Place::Point(transform.w_axis.truncate().into());
        self.places.entry(&node.name).and_modify(|known| *known = None).or_insert(Some(place));
        let extras = extras(&node.extras);
        let extras = Vec::from_iter(extras.iter().map(String::as_str));
        let Some(plan) = casting.marks.link(&extras) else { return };
        match stated(&extras, "to") {
            Some(to) => {
                self.starts.push(Start { name: &node.name, place, to: to.to_owned(), plan })
            }
            None if node.mesh.is_none() && node.children.is_empty() => {
                self.endless.push(&node.name)
            }
            None => {}
        }
    }

    /// Objects with no triangles, so that a project places them with the rest.
    pub(super) fn into_objects(self, warnings: &mut Vec<String>) -> Vec<Object> {
        for name in self.endless {
            warnings.push(format!(
                "left out the link {name:?}, which has no other end; name a node in its extra `to`"
            ));
        }
        let mut objects = Vec::new();
        for Start { name, place, to, mut plan } in self.starts {
            let Some(&Some(end)) = self.places.get(&*to) else {
                warnings.push(format!("left out the link {name:?}, since no single node is named {to:?}; correct its extra `to`"));
                continue;
            };
            plan.ends = Some([place, end]);
            let nothing = Mesh::new(&[], &[]).expect("no triangle is faulty");
            objects.push(Object::new(name, nothing, Role::WalkThrough).with_mark(Mark::Link(plan)));
        }
        objects
    }
}
