using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Defilade.Unity
{
    /// <summary>Copies the colliders, terrains and links of the loaded scenes. What moves, and triggers, are left out.</summary>
    internal static class SceneReader
    {
        /// <summary>Round colliders get so many sides, and half as many rings.</summary>
        private const int Sides = 16;
        /// <summary>Of a larger terrain, only every second or fourth sample is taken.</summary>
        private const int MostSamples = 1025;

        internal static Scene Read(LayerMask layers)
        {
            var scene = new Scene();
            bool IsBaked(Component part) => (layers.value >> part.gameObject.layer & 1) == 1 && part.GetComponentInParent<DefiladePart>() == null;
            foreach (Collider collider in All<Collider>())
            {
                if (collider.enabled && !collider.isTrigger && collider.attachedRigidbody == null && IsBaked(collider))
                {
                    Add(scene, collider);
                }
            }
            foreach (Terrain terrain in All<Terrain>())
            {
                if (IsBaked(terrain))
                {
                    Add(scene, terrain);
                }
            }
            foreach (DefiladeLink link in All<DefiladeLink>())
            {
                Vector3 end = link.transform.TransformPoint(link.endPoint);
                scene.AddLink(link.kind, link.transform.position.ToPoint(), end.ToPoint(), link.bidirectional, link.linkTag);
            }
            return scene;
        }

        private static T[] All<T>() where T : UnityEngine.Object => UnityEngine.Object.FindObjectsByType<T>(FindObjectsSortMode.InstanceID);

        private static void Add(Scene scene, Collider collider)
        {
            Matrix4x4 place = collider.transform.localToWorldMatrix;
            switch (collider)
            {
                case BoxCollider box:
                    Add(scene, box, Box(box.center, box.size), place);
                    break;
                case SphereCollider sphere:
                    Add(scene, sphere, Capsule(sphere.center, sphere.radius, 0, 1), place);
                    break;
                case CapsuleCollider capsule:
                    Add(scene, capsule, Capsule(capsule.center, capsule.radius, capsule.height, capsule.direction), place);
                    break;
                case MeshCollider mesh when mesh.sharedMesh != null && mesh.sharedMesh.isReadable:
                    Add(scene, mesh, (mesh.sharedMesh.vertices, mesh.sharedMesh.triangles), place);
                    break;
                case MeshCollider mesh when mesh.sharedMesh != null:
                    Debug.LogWarning("Defilade: " + mesh.name + " is left out; tick Read/Write in its mesh's import settings", mesh);
                    break;
            }
        }

        private static void Add(Scene scene, Terrain terrain)
        {
            TerrainData data = terrain.terrainData;
            int resolution = data.heightmapResolution;
            int stride = Math.Max(1, (resolution - 1) / (MostSamples - 1));
            int side = (resolution - 1) / stride + 1;
            float[,] heights = data.GetHeights(0, 0, resolution, resolution);
            Vector3 Corner(int row, int column) =>
                Vector3.Scale(new Vector3(column / (side - 1f), heights[row * stride, column * stride], row / (side - 1f)), data.size);
            Add(scene, terrain, Sheet(side, side, Corner), Matrix4x4.Translate(terrain.transform.position));
        }

        private static void Add(Scene scene, Component part, (Vector3[] Vertices, int[] Triangles) mesh, Matrix4x4 place)
        {
            Span<double> numbers = stackalloc double[16];
            Axes.Write(place, numbers);
            scene.AddMesh(MemoryMarshal.Cast<Vector3, float>(mesh.Vertices), mesh.Triangles);
            scene.PlaceLast(part.name, numbers);
        }

        private static (Vector3[], int[]) Box(Vector3 centre, Vector3 size)
        {
            var corners = new Vector3[8];
            for (int corner = 0; corner < 8; corner++)
            {
                corners[corner] = centre + Vector3.Scale(size, new Vector3((corner & 1) - 0.5f, (corner >> 1 & 1) - 0.5f, (corner >> 2) - 0.5f));
            }
            return (corners, new[] { 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5 });
        }

        /// <summary>Rings from the bottom to the top, with the equator twice. The axis is 0, 1 or 2 for x, y or z.</summary>
        private static (Vector3[], int[]) Capsule(Vector3 centre, float radius, float height, int axis)
        {
            float shaft = Math.Max(0, height / 2 - radius);
            return Sheet(Sides / 2 + 2, Sides + 1, (ring, side) =>
            {
                bool isUpper = ring > Sides / 4;
                double latitude = 2 * Math.PI * (isUpper ? ring - 1 : ring) / Sides;
                double longitude = -2 * Math.PI * (side % Sides) / Sides;
                Vector3 point = default;
                point[axis] = (float)(-radius * Math.Cos(latitude)) + (isUpper ? shaft : -shaft);
                point[(axis + 1) % 3] = (float)(radius * Math.Sin(latitude) * Math.Cos(longitude));
                point[(axis + 2) % 3] = (float)(radius * Math.Sin(latitude) * Math.Sin(longitude));
                return centre + point;
            });
        }

        /// <summary>It faces up where columns run along x and rows along z.</summary>
        private static (Vector3[], int[]) Sheet(int rows, int columns, Func<int, int, Vector3> corner)
        {
            var vertices = new Vector3[rows * columns];
            var triangles = new int[6 * (rows - 1) * (columns - 1)];
            ReadOnlySpan<int> square = stackalloc int[] { 0, columns, 1, 1, columns, columns + 1 };
            int filled = 0;
            for (int place = 0; place < vertices.Length; place++)
            {
                vertices[place] = corner(place / columns, place % columns);
                if (place / columns + 1 < rows && place % columns + 1 < columns)
                {
                    foreach (int offset in square)
                    {
                        triangles[filled++] = place + offset;
                    }
                }
            }
            return (vertices, triangles);
        }
    }
}
