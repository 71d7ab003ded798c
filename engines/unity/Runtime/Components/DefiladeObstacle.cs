using UnityEngine;

namespace Defilade.Unity
{
    /// <summary>A box round its object that blocks routes and sight, wherever it moves.</summary>
    [AddComponentMenu("Defilade/Obstacle")]
    public sealed class DefiladeObstacle : DefiladePart
    {
        [Tooltip("It turns and scales with the object.")]
        public Vector3 size = Vector3.one;

        private ulong handle;
        private Vector3 placedSize;
        private Vector3 placedAt;
        private double placedAngle;

        private Vector3 WorldSize => Vector3.Scale(size, transform.lossyScale);

        private Point Foot => (placedAt - Vector3.up * Mathf.Abs(placedSize.y) / 2).ToPoint();

        private protected override void Add()
        {
            placedSize = WorldSize;
            placedAt = transform.position;
            placedAngle = Axes.Angle(transform);
            handle = Owner.World.AddObstacle(Foot, Mathf.Abs(placedSize.x), Mathf.Abs(placedSize.z), Mathf.Abs(placedSize.y), placedAngle);
            Owner.NotifyChanged();
        }

        private protected override void Remove()
        {
            Owner.World.RemoveObstacle(handle);
            Owner.NotifyChanged();
        }

        internal override void BeforeStep()
        {
            if (Owner != null && WorldSize != placedSize)
            {
                Remove();
                Add();
            }
            else if (Owner != null && (transform.position != placedAt || Axes.Angle(transform) != placedAngle))
            {
                placedAt = transform.position;
                placedAngle = Axes.Angle(transform);
                Owner.World.MoveObstacle(handle, Foot, placedAngle);
                Owner.NotifyChanged();
            }
        }
    }
}
