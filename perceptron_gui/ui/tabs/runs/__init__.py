"""The Many runs tab."""
