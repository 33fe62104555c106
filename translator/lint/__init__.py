"""`dethrow check`: the scaffolding that hand-written dialect code forgot or misplaced."""
