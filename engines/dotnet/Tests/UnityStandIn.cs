// As much of Unity's interface as the components use, so that they compile and run without the editor.
// Objects have no parents here, and turn only about y.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 one => new Vector3(1, 1, 1);

        public float this[int axis]
        {
            get => axis == 0 ? x : axis == 1 ? y : z;
            set => (x, y, z) = (axis == 0 ? value : x, axis == 1 ? value : y, axis == 2 ? value : z);
        }

        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static float Distance(Vector3 a, Vector3 b) => new System.Numerics.Vector3(a.x - b.x, a.y - b.y, a.z - b.z).Length();
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float factor) => Scale(a, new Vector3(factor, factor, factor));
        public static Vector3 operator /(Vector3 a, float divisor) => a * (1 / divisor);
        public static bool operator ==(Vector3 a, Vector3 b) => Distance(a, b) < 1e-5;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
        public override bool Equals(object other) => other is Vector3 vector && this == vector;
        public override int GetHashCode() => 0;
    }

    public struct Matrix4x4
    {
        internal Vector3[] Columns;

        public float this[int row, int column] => row < 3 ? Columns[column][row] : column / 3;

        public static Matrix4x4 Translate(Vector3 by) => new Transform { position = by }.localToWorldMatrix;
    }

    public sealed class Transform
    {
        public Vector3 position;
        public Vector3 lossyScale = Vector3.one;
        /// <summary>Degrees clockwise, seen from above.</summary>
        public float Yaw;

        public Vector3 right => new Vector3(MathF.Cos(Yaw * MathF.PI / 180), 0, -MathF.Sin(Yaw * MathF.PI / 180));

        public Matrix4x4 localToWorldMatrix => new Matrix4x4
        {
            Columns = new[] { right * lossyScale.x, Vector3.up * lossyScale.y, new Vector3(-right.z, 0, right.x) * lossyScale.z, position },
        };

        public Vector3 TransformPoint(Vector3 point) => localToWorldMatrix.Columns.Take(3).Select((column, axis) => column * point[axis]).Aggregate(position, (a, b) => a + b);
    }

    public enum FindObjectsSortMode { InstanceID }

    public class Object
    {
        internal static readonly List<Component> Live = new List<Component>();

        public string name = "object";

        public static T[] FindObjectsByType<T>(FindObjectsSortMode _) => Live.OfType<T>().ToArray();

        /// <summary>Calls a method such as Update, which may be private.</summary>
        internal void Send(string message) => GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(this, null);
    }

    public sealed class GameObject
    {
        public readonly Transform transform = new Transform();
        public int layer;
    }

    public class Component : Object
    {
        public GameObject gameObject = new GameObject();

        public Transform transform => gameObject.transform;

        public T GetComponentInParent<T>() => GetComponent<T>();

        public T GetComponent<T>() => Live.Where(other => other.gameObject == gameObject).OfType<T>().FirstOrDefault();
    }

    public class MonoBehaviour : Component { }

    public class Collider : Component
    {
        public bool enabled = true;
        public bool isTrigger;
        public Component attachedRigidbody;
        public Vector3 center;
    }

    public sealed class BoxCollider : Collider { public Vector3 size = Vector3.one; }
    public sealed class SphereCollider : Collider { public float radius = 0.5f; }
    public sealed class CapsuleCollider : Collider { public float radius = 0.5f, height = 2; public int direction = 1; }
    public sealed class MeshCollider : Collider { public Mesh sharedMesh; }
    public sealed class Mesh { public bool isReadable = true; public Vector3[] vertices; public int[] triangles; }
    public sealed class Terrain : Component { public TerrainData terrainData; }
    public sealed class TextAsset : Object { public byte[] bytes; }

    public sealed class TerrainData
    {
        public Vector3 size;
        public float[,] Heights;

        public int heightmapResolution => Heights.GetLength(0);

        public float[,] GetHeights(int x, int y, int width, int height) => (x, y, width, height) == (0, 0, heightmapResolution, heightmapResolution) ? Heights : null;
    }

    public struct LayerMask
    {
        public int value;

        public static implicit operator LayerMask(int bits) => new LayerMask { value = bits };
    }

    public enum Color { cyan, red, yellow, magenta }

    public static class Gizmos
    {
        public static Color color { get; set; }
        public static List<(Vector3, Vector3)> Lines { get; } = new List<(Vector3, Vector3)>();

        public static void DrawLine(Vector3 from, Vector3 to) => Lines.Add((from, to));
    }

    public static class Time { public static float deltaTime => 0.05f; }

    public static class Mathf
    {
        public static float Min(float a, float b) => Math.Min(a, b);
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Abs(float a) => Math.Abs(a);
    }

    public static class Debug
    {
        public static void Log(string message, Object about) => Console.WriteLine(about.name + ": " + message);
        public static void LogWarning(string message, Object about) => Log(message, about);
        public static void LogError(string message, Object about) => throw new InvalidOperationException(about.name + ": " + message);
    }

    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string _) { } }
    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int _) { } }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string _) { } }
}
