// The reader's own components, which the examples in docs/unity.md use.
using UnityEngine;

public class PlayerMotor : MonoBehaviour
{
    public Vector2 move;
    public bool sprint, jump;
}

public class Fighter : MonoBehaviour
{
    public bool isBlocking, canAct, hitThisFrame;
    public float animationSeconds;

    public void Press(string move) { }
}
