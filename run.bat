@echo off
rem Double-click to set up and open Perceptron Lab on Windows, or drop a file on it.
call "%~dp0scripts\setup.bat"
if errorlevel 1 goto failed
start "" "%~dp0.venv\Scripts\pythonw.exe" "%~dp0main.py" %*
exit /b 0

:failed
pause
exit /b 1
