@echo off
rem Double-click this file to start Crokinole Scorekeeper and open it in the browser.
title Crokinole Scorekeeper
if not exist "%~dp0run.py" goto :still_zipped

rem Without Python, Windows has a "python" that only points to the Store, so each is tried first.
set "check=import sys; sys.exit(sys.version_info < (3, 11))"
set "python=py -3"
%python% -c "%check%" >nul 2>&1
if "%errorlevel%"=="0" goto :start
set "python=python"
%python% -c "%check%" >nul 2>&1
if "%errorlevel%"=="0" goto :start
echo Crokinole Scorekeeper needs Python 3.11 or newer.
echo Install it from https://www.python.org/downloads/ and double-click this file again.
goto :failed

:start
%python% "%~dp0run.py" serve --open %*
if "%errorlevel%"=="0" exit /b 0
goto :failed

:still_zipped
echo This file must stay beside run.py. If it is in a zip file, choose "Extract all" first.

:failed
pause
exit /b 1
