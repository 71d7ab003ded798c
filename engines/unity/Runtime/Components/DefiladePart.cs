using UnityEngine;

namespace Defilade.Unity
{
    /// <summary>Something that joins the level while it is enabled. It and its children are left out of the bake.</summary>
    public abstract class DefiladePart : MonoBehaviour
    {
        /// <summary>The world that it is in, once that has a level.</summary>
        public DefiladeWorld Owner { get; private set; }

        internal void Join(DefiladeWorld world)
        {
            try
            {
                Owner = world;
                Add();
            }
            catch (DefiladeException error)
            {
                // One misplaced part must not keep the others out.
                Owner = null;
                Debug.LogError("Defilade: " + name + " is left out: " + error.Message, this);
            }
        }

        internal void Leave(DefiladeWorld world) => Owner = Owner == world ? null : Owner;

        internal virtual void BeforeStep() { }

        internal virtual void AfterStep() { }

        private protected abstract void Add();

        private protected abstract void Remove();

        /// <summary>Unity calls it.</summary>
        protected void OnEnable() => DefiladeWorld.Enlist(this);

        /// <summary>Unity calls it.</summary>
        protected void OnDisable()
        {
            DefiladeWorld.Dismiss(this);
            if (Owner != null)
            {
                Remove();
            }
            Owner = null;
        }
    }
}
