@echo off
rem Creates or refreshes .venv from the pinned versions. Usage: scripts\setup [EXTRA]
setlocal
rem Windows cannot replace a running program, so the Python of an outdated .venv is passed over.
pushd "%~dp0"
..\.venv\Scripts\python.exe -c "import prepare, sys; sys.exit(prepare.python_problem('%~1') or 0)" >nul 2>nul
if %errorlevel% == 0 set "found=%~dp0..\.venv\Scripts\python.exe"
popd
rem Each is tried, not looked up: Windows has a python.exe that only points to the Store.
if defined PYTHON call :try "%PYTHON%"
call :try py.exe
call :try python.exe
if not defined found goto none
"%found%" "%~dp0prepare.py" %*
exit /b %errorlevel%

:none
echo Perceptron Lab needs Python 3.14 or 3.15. Install it from python.org, or set PYTHON to its path. 1>&2
exit /b 1

:try
if defined found exit /b
%1 -c "import sys; sys.exit(42)" >nul 2>nul
if %errorlevel% == 42 set "found=%~1"
exit /b
