"""The only code that imports libclang: cursors in, plain facts out."""
